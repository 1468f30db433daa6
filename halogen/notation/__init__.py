"""Inputs: the text notation, JSON and Python data, read into one structure."""
