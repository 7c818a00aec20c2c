"""Heavy weapons and vehicles (§15 to §18), compiled apart from the rules for bullets."""
