import pytest

from navguide.references import excuses
from tests.references.case_files import CASES, findings, play, repaired_files

OTHER_CASES = sorted(each for each in CASES.glob("*/*.txt") if each.parent.name != "excuses")


def test_the_case_files_of_excuses_are_those_of_the_table():
    names = [excuse.name for excuse in excuses.EXCUSES]
    assert sorted(names) == sorted(each.stem for each in CASES.glob("excuses/*.txt"))


@pytest.mark.parametrize("excuse", excuses.EXCUSES, ids=lambda excuse: excuse.name)
def test_an_excuse_is_needed_by_its_case(repo, monkeypatch, excuse):
    expected = play(CASES / "excuses" / f"{excuse.name}.txt", repo)
    assert findings(repo) == expected.findings
    monkeypatch.setattr(excuses, "EXCUSES", [each for each in excuses.EXCUSES if each != excuse])
    assert len(findings(repo)) > len(expected.findings)


@pytest.mark.parametrize("case", OTHER_CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_findings_and_repairs(repo, case):
    expected = play(case, repo)
    assert (findings(repo), repaired_files(repo)) == expected
