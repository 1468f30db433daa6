"""A general-purpose sentence realizer."""

__version__ = "0.1.0"
