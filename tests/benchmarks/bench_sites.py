import json

from navguide import sites
from navguide.sites.navigate import Navigator
from tests.benchmarks.measure import SHARED, compare, in_turns, needs, process
from tests.support import NAVGUIDE


def run(scratch):
    data = needs(SHARED / "data/sites")
    index = sites.read((data / "claude-platform-651/agents.json").read_bytes())
    print(f"651 pages as TXT: {len(sites.write(index, 'txt').text) / 4:.0f} tokens (target 3,200)")
    cases = list(map(json.loads, (data / "queries.jsonl").read_bytes().splitlines()))
    navigator = Navigator(index)
    firsts = (navigator.find(case["query"], 1)[0].page.path for case in cases)
    right = sum(p in (c["path"], *c.get("also_ok", ())) for p, c in zip(firsts, cases, strict=True))
    print(f"right page first: {right} of {len(cases)} (target 90%)")
    for size in (5000, 50_000):
        parts = [
            sites.Section(
                f"Part {n}",
                f"/{n}",
                100,
                tuple(sites.Page(f"/{n}/topic-{m}", f"Topic {m}", "guide") for m in range(100)),
            )
            for n in range(size // 100)
        ]
        large = sites.Index("Large", "https://a.test", "2026-01-31", size, tuple(parts))
        scratch.write(f"{size}.json", sites.write(large, "json").text)
    for command, *rest in (["check"], ["find", "topic 7"], ["convert", "--to", "md"]):
        jobs = (
            process(scratch, NAVGUIDE, "site", command, f"{n}.json", *rest) for n in (50_000, 5000)
        )
        compare(f"{command}, 50,000 / 5,000 pages", *in_turns(*jobs, rounds=1, warm=False), 12)
