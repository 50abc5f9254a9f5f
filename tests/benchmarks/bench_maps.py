import shutil
from itertools import count

from tests.benchmarks import releases
from tests.benchmarks.bench_find import QUERY, forget
from tests.benchmarks.measure import compare, in_turns, process
from tests.support import NAVGUIDE


def run(scratch):
    shutil.copytree(releases.sdist("django", "4.1").path, scratch / "django")
    django, numbers = scratch.sub("django"), count()

    def fresh():
        forget()
        for path in list(django.path.rglob(".pi-map*")):
            path.unlink()

    def edit():
        name = "django/shortcuts.py"
        django.write(
            name, django.read(name).replace("def render(", f"def render(a{next(numbers)}, ")
        )

    find, build = in_turns(
        process(django, *QUERY, before=fresh),
        process(django, NAVGUIDE, "map", "build", before=fresh),
        rounds=1,
        warm=False,
    )
    compare("first build / first find", build, find, 1.5)
    find, validate, patch = in_turns(
        process(django, *QUERY),
        process(django, NAVGUIDE, "map", "validate"),
        process(django, NAVGUIDE, "map", "patch", before=edit),
        rounds=3,
        warm=False,
    )
    compare("validate / later find", validate, find, 3)
    compare("patch after one edit / later find", patch, find, 3)
