"""Training the order and choice models from treebanks."""
