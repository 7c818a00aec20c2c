"""Balance answers: differences, disagreement, dominance, sensitivity and inverse questions."""
