"""The target of a link or an image, and an agent's `@import`. Both are paths with a fixed start."""

from navguide.documents.names import looks_like_file, looks_like_path
from navguide.references.addresses import Address
from navguide.references.kinds.path import PathKind
from navguide.references.scope import Scope


class LinkKind(PathKind):
    name = "link"
    roles = ("link",)

    @property
    def bases(self) -> list[str]:
        scope = self.scope
        if self.reference.form == "rooted link":
            return [scope.owner, "", scope.home]
        # Agents read their own files from where they work, and so do the links in those.
        return [scope.home, scope.owner]

    @property
    def may_be_partial(self) -> bool:
        """A site serves some directory as its root."""
        return self.written.startswith("/")

    def _may_lack_extension(self, stem: str) -> bool:
        return stem != self.tail or not looks_like_file(stem)

    @property
    def is_certain(self) -> bool:
        """Other links are a site's routes, GitHub's own pages, or blanks such as `(url)`."""
        if self.written.startswith("/"):
            return self.is_known or (bool(self._anchored) and looks_like_file(self.written))
        is_named = looks_like_path(self.written) or self.written.isupper()
        return is_named or self.is_known or bool(self._anchored)


class ImportKind(PathKind):
    name = "import"
    roles = ("prose",)

    @property
    def bases(self) -> list[str]:
        return [self.scope.home, self.scope.owner, ""]

    @property
    def may_be_partial(self) -> bool:
        """Cursor finds a file by its name."""
        return self.scope.path.endswith((".mdc", ".cursorrules"))

    @property
    def is_certain(self) -> bool:
        """In a document for people, `@name` is a person or a package."""
        is_relative = self.written.startswith(("./", "../"))
        is_file = looks_like_file(self.written) and (self.is_bare or bool(self._anchored))
        is_document = self.written.endswith((".md", ".mdc"))
        return self.scope.is_for_agents and (is_relative or is_file or is_document)


def file_of(address: Address, scope: Scope) -> str | None:
    """The one path that an address resolves to, for the kinds that look into that file."""
    kinds: dict[str, type[PathKind]] = {each.name: each for each in PathKind.__subclasses__()}
    kinds[PathKind.name] = PathKind
    found = kinds[address.kind](address, scope).resolve()
    return found.path if found else None
