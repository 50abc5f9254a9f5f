"""What a first guide needs to know of a project: what to say of each path, and which to keep."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from navguide.overview.contents import describe_contents
from navguide.overview.descriptions import Descriptions
from navguide.overview.importance import Importance
from navguide.overview.project import Project
from navguide.overview.survey import PathSummary, Survey
from navguide.repo.git import Git, GitError
from navguide.repo.locate import Request
from navguide.repo.walk import WalkEntry
from navguide.search.tracking import IndexOptions

_RECENT_COMMITS = 500


class Overview:
    def __init__(
        self, request: Request, options: IndexOptions, entries: Iterable[WalkEntry] | None = None
    ) -> None:
        """Of these entries, or else of all."""
        project = Project(request)
        listed = project.entries if entries is None else list(entries)
        comments = project.comments()
        survey = project.with_index(lambda index: Survey(index, listed, comments), options)
        self._directory = project.root
        self._descriptions = Descriptions(survey, project.repository)
        self.root = survey.places[""]
        self.describe = self._descriptions.of

    def ranked(self) -> Iterator[PathSummary]:
        return self._importance.ranked(self.root)

    def needed(self) -> Iterator[PathSummary]:
        return self._importance.needed(self.root)

    def contents(self, place: PathSummary, listed: Container[str]) -> str:
        """What a path holds, apart from the paths that are listed anyway."""
        return describe_contents(place, listed, self._importance.score)

    @cached_property
    def _importance(self) -> Importance:
        return Importance(self._changes(), self._descriptions.drawn)

    def _changes(self) -> Counter[str]:
        with suppress(GitError):
            git = Git(self._directory)
            commits = git.run(
                "rev-list", "--no-merges", f"--max-count={_RECENT_COMMITS}", "HEAD", "--"
            )
            edits = (
                "--stdin",
                "-r",
                "-z",
                "--no-commit-id",
                "--name-only",
                "--diff-filter=M",
                "--relative",
            )
            return Counter(
                git.run("diff-tree", *edits, stdin=commits).decode(errors="replace").split("\0")
            )
        return Counter()
