"""One module for each section of `index.html`, and the parts that some of them share."""
