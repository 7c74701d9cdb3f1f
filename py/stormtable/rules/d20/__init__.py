"""Action Cant: classic d20 Torg, as the Cant of the place changes it."""
