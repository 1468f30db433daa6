"""Constituent ordering with decision trees, after Ringger et al. 2004."""
