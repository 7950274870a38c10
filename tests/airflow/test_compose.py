"""docker-compose.yml, as Compose itself reads it. `test_cluster.py` runs its services."""

import json

import pytest

from tests.airflow.cluster import compose_config
from tests.airflow.inboxes import drop


@pytest.fixture
def configure(tmp_path, monkeypatch, apollo):
    def services(folder, *arguments):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        apollo("airflow", "env", *arguments)
        config = compose_config(tmp_path / folder / ".env")
        assert (config.returncode, config.stderr) == (0, "")
        return json.loads(config.stdout.replace("$$", "$"))["services"]

    return services


def test_one_port_is_published_on_loopback_and_services_are_checked(configure):
    services = configure("a", "--port", 9090)
    ports = [(port["host_ip"], port["published"]) for each in services.values() for port in each.get("ports", [])]
    assert ports == [("127.0.0.1", "9090")]
    assert [name for name, each in services.items() if "healthcheck" not in each] == ["migrate"]


def test_workers_get_the_folders_under_their_own_paths(configure, tmp_path):
    config = drop(tmp_path / "settings/apollo.toml", "")
    folder = tmp_path / "Bob's $HOME #1"
    worker = configure(folder.name, "--config", config)["worker"]
    binds = [each for each in worker["volumes"] if each["type"] == "bind"]
    assert all(each["source"] == each["target"] for each in binds)
    assert {each["source"]: each.get("read_only", False) for each in binds} == {
        str(folder / "apollo-store"): False,
        str(folder / "apollo-inbox"): True,
        str(config.parent): True,
    }
    assert worker["environment"]["APOLLO_CONFIG"] == str(config)


def test_secrets_are_new_private_and_never_overwritten(configure, tmp_path, apollo):
    first, second = (configure(folder)["api-server"]["environment"] for folder in "ab")
    secret = [name for name in first if name.endswith(("KEY", "SECRET", "PASSWORD", "CONN", "BROKER_URL"))]
    assert len(secret) == 6 and all(first[name] != second[name] for name in secret)
    env_file = tmp_path / "b/.env"
    written = env_file.read_text()
    assert ".env exists" in apollo("airflow", "env", status=1).stderr
    assert (env_file.read_text(), env_file.stat().st_mode & 0o077) == (written, 0)


def test_without_secrets_it_refuses_and_names_the_cure(tmp_path):
    config = compose_config(drop(tmp_path / ".env", ""))
    assert config.returncode and "run apollo airflow env" in config.stderr
