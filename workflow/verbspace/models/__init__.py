"""Models of a phrase. A model of your own needs the three names here; docs/extending.md shows how."""

from verbspace.data.phrases import Phrase
from verbspace.models import inputs
from verbspace.models.base import Model

__all__ = ["Model", "Phrase", "inputs"]
