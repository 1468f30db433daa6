"""A general-purpose sentence realizer: feature-value structures in, ranked English out."""

from halogen.errors import HalogenError
from halogen.realizer import Realizer, realize
from halogen.results import Realization, Result

__all__ = ["HalogenError", "Realization", "Realizer", "Result", "realize"]
__version__ = "0.1.0"
