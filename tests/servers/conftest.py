import pytest

from tests.support import Folder


@pytest.fixture
def folder(tmp_path):
    """A name that URIs have to escape."""
    return Folder(tmp_path / "a b" / "ü%41%")
