"""The operations on maps."""

from navguide.maps.update import plan_update, tier_text

__all__ = ["plan_update", "tier_text"]
