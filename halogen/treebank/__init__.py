"""Treebanks, and their conversion into inputs."""
