"""Finding the best paths of a forest."""
