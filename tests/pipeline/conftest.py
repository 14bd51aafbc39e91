import pytest

from tests.pipeline.helpers import WORDS


@pytest.fixture
def home(tmp_path):
    """A working directory with an empty drop folder and a tiny dictionary, `words`."""
    (tmp_path / "inputs").mkdir()
    (tmp_path / "words").write_text(WORDS.replace(" ", "\n"))
    return tmp_path


@pytest.fixture
def inputs(home):
    return home / "inputs"


@pytest.fixture
def out(home):
    return home / "outputs"
