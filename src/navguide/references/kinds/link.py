"""The target of a link or an image, and an agent's `@import`. Both are paths with a fixed start."""

from collections.abc import Iterable
from functools import cached_property

from navguide.checks.model import Renamed
from navguide.core.edits import Edit
from navguide.documents.names import looks_like_file, looks_like_path
from navguide.references.addresses import Address
from navguide.references.kinds.base import Replacement, replacement_of
from navguide.references.kinds.path import PathKind
from navguide.references.model import Resolved
from navguide.references.scope import Scope
from navguide.references.site_links.link import SiteLink
from navguide.references.site_links.site import including_site, site_of
from navguide.references.spelling import Meaning, path_changes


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

    @cached_property
    def on_site(self) -> SiteLink | None:
        """None if the link stands in an ordinary document."""
        page, target = self.scope.path, self.reference.context.target
        site = site_of(page, self.repository)
        if site is None and target != "address":
            site = self.repository.derived(including_site)
        return SiteLink(site, page, self.written, target, self.repository) if site else None

    @cached_property
    def meanings(self) -> list[Meaning]:
        on_site = self.on_site.meanings if self.on_site else []
        return list(dict.fromkeys([*on_site, *super().meanings]))

    def resolve(self) -> Resolved | None:
        return (self.on_site and self.on_site.resolve()) or super().resolve()

    def _is_in_site_s_form(self, meaning: Meaning) -> bool:
        """Whether the text is other than the path of its file, as `/guide/intro` is."""
        link = self.on_site
        return bool(link and (link.is_route or link.is_rooted) and meaning in link.meanings)

    def _site_replacement(self, meaning: Meaning, target: str) -> Replacement | None:
        assert self.on_site
        if (address := self.on_site.address_of(target, meaning)) is None:
            return None
        return replacement_of(*path_changes(self.reference, meaning, address, self.repository))

    def _spelled(self, path: str) -> str:
        if not self._is_in_site_s_form(self.meaning):
            return super()._spelled(path)
        replacement = self._site_replacement(self.meaning, path)
        return replacement.text if replacement else path

    def repair(self, target: str) -> Replacement | None:
        if self._is_in_site_s_form(self.meaning):
            return self._site_replacement(self.meaning, target)
        return super().repair(target)

    @property
    def is_successor_proven(self) -> bool:
        if self._is_in_site_s_form(self.meaning):
            return self.proof is not None
        return super().is_successor_proven

    def edits_for_renames(self, renamed: Renamed) -> Iterable[Edit]:
        link = self.on_site
        found = link.resolve() if link and (link.is_route or link.is_rooted) else None
        if found is None:
            return super().edits_for_renames(renamed)
        if not found.path or found.base is None:  # The page states its address, which stays.
            return ()
        assert link
        base = link.base_after(found.base, renamed(self.scope.path))
        replacement = self._site_replacement(Meaning(found.path, base), renamed(found.path))
        has_changed = (found.path, found.base) != (renamed(found.path), base)
        return replacement.edits if replacement and has_changed else ()

    @property
    def may_be_partial(self) -> bool:
        """A site serves some directory as its root."""
        return self.written.startswith("/")

    def _may_lack_extension(self, stem: str) -> bool:
        return stem != self.tail or not looks_like_file(stem)

    @property
    def is_certain(self) -> bool:
        """Other links are a site's routes, GitHub's own pages, or blanks such as `(url)`."""
        if self.reference.context.target != "address":
            return True
        if self.written.startswith("/"):
            # An agent's file may show how to write a site's pages, with made-up addresses.
            is_file_here = bool(self._anchored) and looks_like_file(self.written)
            return self.is_known or (is_file_here and not self.scope.is_for_agents)
        is_named = looks_like_path(self.written.replace(" ", "_")) or self.written.isupper()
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
