"""Charts. They take results and give matplotlib figures, and leave its global style alone."""
