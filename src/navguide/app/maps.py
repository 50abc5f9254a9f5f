"""Maps, for the front ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from navguide.maps.comparison import UpdatePlan
from navguide.maps.options import saved
from navguide.maps.update import plan_update, tier_text
from navguide.repo.locate import Request
from navguide.search.tracking import IndexOptions

__all__ = ["plan_update", "plan_with_options", "tier_text"]


def plan_with_options(
    request: Request, options: IndexOptions, chosen: Mapping[str, Any], *, force: bool
) -> UpdatePlan:
    """What is chosen, and not None, also goes into the settings."""
    root = request.project_tree().root
    present = replace(request, start=root).settings()
    wanted = replace(
        present.maps, **{key: value for key, value in chosen.items() if value is not None}
    )
    plan = plan_update(request, options, force=force, settings=wanted)
    if wanted != present.maps:
        plan.changes.append(saved(present.directory or root, wanted, present.maps))
    return plan
