"""A path after a variable that an agent or a CI service defines, such as `$CLAUDE_PROJECT_DIR`."""

from navguide.core.paths import ancestors, join
from navguide.references.kinds.path import PathKind

_MARKERS = {"CLAUDE_PLUGIN_ROOT": ".claude-plugin/plugin.json", "CLAUDE_SKILL_DIR": "SKILL.md"}
"""The file that marks the directory which a variable stands for. The others are the project."""


class VariablePathKind(PathKind):
    name = "variable path"

    @property
    def bases(self) -> list[str]:
        if (marker := _MARKERS.get(self.reference.start)) is None:
            return [self.scope.owner, ""]
        above = [*reversed(ancestors(self.scope.path)), ""]
        # A plugin needs no manifest. Any directory above the document may then be its root.
        return [home for home in above if self.repository.find(join(home, marker))][:1] or above

    @property
    def may_be_partial(self) -> bool:
        return False

    @property
    def is_bare(self) -> bool:
        return False

    @property
    def starts_here(self) -> bool:
        """A plugin's own root is here. The project that a plugin speaks of may be its user's."""
        return self.reference.start in _MARKERS or super().starts_here

    @property
    def may_be_in_any_project(self) -> bool:
        return self.reference.start not in _MARKERS and super().may_be_in_any_project
