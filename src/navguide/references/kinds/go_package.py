"""A Go import path, such as `example.com/kite/internal/stamp`, in one of the project's modules."""

from dataclasses import replace

from navguide.core.paths import below
from navguide.references.addresses import Address
from navguide.references.kinds.path import PathKind
from navguide.references.scope import Scope
from navguide.repo import triggers


class GoPackageKind(PathKind):
    """The part after the module's name is a path from the module's directory."""

    name = "go package"

    def __init__(self, reference: Address, scope: Scope) -> None:
        modules = scope.repository.manifests.named("go.mod")
        ours = (each for each in modules if each.name and below(each.name, reference.text))
        module = max(ours, key=lambda each: len(each.name), default=None)
        self._home = module.directory if module else None
        if module:
            skipped = len(module.name) + 1
            span = replace(reference.span, column=reference.span.column + skipped)
            reference = replace(
                reference, text=reference.text[skipped:], span=span, form="argument"
            )
        super().__init__(reference, scope)

    @classmethod
    def triggers(cls, reference: Address) -> list[str]:
        return [*reference.triggers(), triggers.edited("go.mod")]

    @property
    def bases(self) -> list[str]:
        """A text of no module may be an ordinary path, whose first directory has a dot."""
        return super().bases if self._home is None else [self._home]

    @property
    def may_be_partial(self) -> bool:
        return self._home is None

    @property
    def is_bare(self) -> bool:
        return False

    @property
    def starts_here(self) -> bool:
        """Without proof, its last name may as well be a type's, or a module of its own."""
        return self._home is None and super().starts_here
