import pytest

from handscore import Range


@pytest.fixture
def path(tmp_path):
    return tmp_path / "range"


@pytest.fixture
def load(path):
    """The range in a file that holds some text."""

    def load(text, **options):
        path.write_bytes(text.encode())
        return Range.load(path, **options)

    return load
