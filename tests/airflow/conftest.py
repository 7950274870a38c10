import pytest

from event_detection.deployment import Deployment


@pytest.fixture
def deployment(tmp_path, monkeypatch):
    """An empty store and inbox, which the environment names."""
    config = tmp_path / "apollo.toml"
    config.write_text('detector = "pairs"\n')
    made = Deployment.prepare(tmp_path / "store", tmp_path / "inbox", config)
    for name, value in made.environment().items():
        monkeypatch.setenv(name, value)
    return made
