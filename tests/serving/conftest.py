import pytest

from tests.serving.helpers import serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all the tests of a file. It must leave nothing behind in its folder."""
    folder = tmp_path_factory.mktemp("served")
    with serving(cwd=folder) as started:
        yield started
    assert list(folder.iterdir()) == []
