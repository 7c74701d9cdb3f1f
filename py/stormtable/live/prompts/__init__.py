"""What a hero may do now. A seat lacks the foes' numbers, so the table works that out for it."""
