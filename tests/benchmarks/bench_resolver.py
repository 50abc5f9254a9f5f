import os
import shutil

from navguide import DiskSnapshot
from navguide.core import facts
from navguide.repo.repository import Repository
from tests.benchmarks.measure import compare, in_turns, timed


def run(scratch):
    """The fate of every file of a commit that deletes some files and adds as many others."""
    jobs = (_replaced_files(scratch.sub(str(count)), count) for count in (300, 3000))
    small, large = in_turns(*jobs, rounds=3, warm=False)
    compare("3,000 / 300 replaced files, without git's own diff", large, small, 11)


def _replaced_files(repo, count):
    repo.git("init")
    old, new = ([f"{folder}/{folder}_{n}.py" for n in range(count)] for folder in ("api", "web"))
    for path in old:
        repo.write(path, _text(path))
    repo.commit().remove("api")
    for path in new:
        repo.write(path, _text(path))
    repo.commit()

    def resolve_all(repository):
        for path in old:
            repository.resolver.resolve(path)
        facts.write_facts()

    def job():
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
        repository = Repository(DiskSnapshot(repo.path))
        # Git's search for renames compares every pair of files, so it is not timed.
        repository.history.diff(1, old[0])
        return timed(lambda: resolve_all(repository))()

    return job


def _text(path):
    shared = "".join(f"shared_line_{n} = True\n" for n in range(5))
    return shared + "".join(f"value_{n} = load('{path}/{n}')\n" for n in range(20))
