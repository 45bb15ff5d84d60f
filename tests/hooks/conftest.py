import pytest


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """For the tests that answer an event in this process."""
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "none"))
