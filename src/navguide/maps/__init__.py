"""Layered maps: a fast index and a richer map for every directory."""

from navguide.maps.layout import INDEX_NAME, MAP_NAME
from navguide.maps.update import build, validate

__all__ = ["INDEX_NAME", "MAP_NAME", "build", "validate"]
