"""Values as HTML, for any view to use."""
