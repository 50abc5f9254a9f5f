"""The full URL of a file of this repository, on its default branch. Nothing is fetched."""

from functools import cached_property

from navguide.core.paths import below
from navguide.references.kinds.path import PathKind
from navguide.references.model import Resolved
from navguide.repo.remotes import branch_of_url


class OwnUrlKind(PathKind):
    name = "url"
    roles = ("link", "prose")

    @cached_property
    def _branch(self) -> str | None:
        """The ref of the branch that the URL names. None for any other repository or branch."""
        return branch_of_url(self.reference.start, self.repository)

    @property
    def bases(self) -> list[str]:
        """A URL starts at git's top, so it is checked only if that is the root."""
        is_ours = self._branch and below(self.repository.resolver.prefix, "") is not None
        return [""] if is_ours else []

    @property
    def may_be_partial(self) -> bool:
        return False

    def _may_lack_extension(self, stem: str) -> bool:
        return False

    def resolve(self) -> Resolved | None:
        """On an older branch, the file may be one that only the default branch has yet."""
        if (found := super().resolve()) or not self.meanings or self.proof:
            return found
        return None if self.scope.read_at(self._branch, self.meaning.path) is None else Resolved()

    @property
    def is_claim(self) -> bool:
        return bool(self.meanings)

    @property
    def is_certain(self) -> bool:
        return bool(self.meanings)
