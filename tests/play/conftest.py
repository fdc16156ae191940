import pytest


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    """The folder of saved games, which is never the user's own."""
    monkeypatch.setenv("WHYDOKU_DATA", str(tmp_path / "data"))
    return tmp_path / "data" / "games"
