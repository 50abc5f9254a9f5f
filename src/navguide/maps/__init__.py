"""Layered maps: a fast index and a richer map for every directory."""

from navguide.maps.keeping import build, validate
from navguide.maps.layout import INDEX_NAME, MAP_NAME

__all__ = ["INDEX_NAME", "MAP_NAME", "build", "validate"]
