"""Character sheets, and the moves that create, change, heal and improve them."""
