"""Layered maps: a fast index and a richer map for every directory."""

from navguide.maps.layout import INDEX_NAME, MAP_NAME, Pair, render_all
from navguide.maps.survey import Survey
from navguide.maps.upkeep import Upkeep, compare

__all__ = ["INDEX_NAME", "MAP_NAME", "Pair", "Survey", "Upkeep", "compare", "render_all"]
