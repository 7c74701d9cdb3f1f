from builder.sitecustomize import modules as modules
