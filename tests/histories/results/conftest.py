import pytest

from scripts.example_histories import hands


@pytest.fixture(scope="session")
def generated():
    return [*hands(300, seed=7)]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
