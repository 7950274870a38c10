"""`apollo airflow start`, as a user runs it."""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import duckdb
import pytest

from tests.airflow.inboxes import drop
from tests.airflow.programs import SCRIPTS, free_ports, need_module, plain_environment
from tests.airflow.runs import finished_runs, path_of, states, trigger, wait_for
from tests.streams import news_stream, results, tables_in


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    need_module("airflow", "airflow")
    monkeypatch.chdir(tmp_path)


def sample():
    """Apollo's sample where it is at hand, and otherwise an invented stream."""
    if data := os.environ.get("EVENT_DETECTION_DATA"):
        return Path(data, "apollo/sample.json").read_text(encoding="utf-8")
    return json.dumps(news_stream())


def test_it_runs_the_inbox_on_loopback_and_stops_cleanly(tmp_path, apollo):
    import httpx
    import psutil

    from event_detection.launcher.api import Api

    file = drop(tmp_path / "my inbox/sample.json", sample())
    [port] = free_ports(1)
    url, home = f"http://127.0.0.1:{port}", tmp_path / "my airflow"
    arguments = ["airflow", "start", "--inbox", "my inbox", "--home", home, "--port", str(port)]
    of_another_airflow = {"AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{tmp_path}/other.db"}
    environment = plain_environment() | of_another_airflow
    with subprocess.Popen([SCRIPTS / "apollo", *arguments], env=environment, stdout=subprocess.PIPE) as launcher:
        try:
            assert url in launcher.stdout.readline().decode()
            api = Api(url, "admin", json.loads((home / "password.json").read_text())["admin"])
            [scheduled] = finished_runs(api, 1)
            assert (scheduled["dag_id"], scheduled["state"]) == ("apollo_hourly", "success")
            log = api.call("GET", f"{path_of(scheduled)}/taskInstances/ingest/logs/1", params={"map_index": 0})
            assert "Files read: 1." in str(log)

            family = psutil.Process(launcher.pid).children(recursive=True)
            assert listening(family) == {("127.0.0.1", port)}
            with pytest.raises(httpx.HTTPStatusError, match="401"):
                Api(url, "admin", "admin").call("GET", "dags")
            assert "already running" in apollo(*arguments, status=1).stderr

            [parser] = [each for each in psutil.Process(launcher.pid).children() if "dag-processor" in each.cmdline()]
            parser.kill()
            # With nothing to read or count, there are no mapped tasks.
            manual = trigger(api, "apollo_hourly", logical_date="2001-01-01T00:00:00Z")
            assert {run["state"] for run in finished_runs(api, 2)} == {"success"}
            assert [states(api, manual)[name] for name in ("ingest", "count", "publish")] == [
                ["skipped"],
                ["skipped"],
                ["success"],
            ]
            wait_for(lambda: not parser.is_running() and len(psutil.Process(launcher.pid).children()) == 3, "a restart")
            family += psutil.Process(launcher.pid).children(recursive=True)
        finally:
            launcher.send_signal(signal.SIGTERM)
    assert launcher.returncode == 0
    wait_for(lambda: not any(map(is_alive, family)), "every process to end")

    assert not (tmp_path / "other.db").exists()
    assert {(home / name).stat().st_mode & 0o077 for name in (".", "airflow.cfg", "password.json")} == {0}
    apollo("run", file, "--store", "expected")
    expected = results(tmp_path / "expected")
    assert expected["events"] and results(tmp_path / "apollo-store") == expected
    with duckdb.connect("apollo-store/events.duckdb", read_only=True) as stock:
        stock.execute("SET TimeZone = 'UTC'")
        assert tables_in(stock)["events"] == expected["events"]


def listening(processes):
    import psutil

    pids = {each.pid for each in processes}
    return {each.laddr for each in psutil.net_connections() if each.pid in pids and each.status == "LISTEN"}


def is_alive(process):
    import psutil

    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_taken_port_is_named(apollo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in apollo("airflow", "start", "--port", port, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--inbox", "."], "would be read as input"),
        (["--inbox", "apollo-store/in"], "lies in the store"),
        (["--config", "typo.toml"], "unknown setting windw"),
        (["--home", "theirs"], "home of another Airflow"),
    ],
)
def test_mistakes_are_found_before_anything_starts(tmp_path, apollo, arguments, message):
    drop(tmp_path / "typo.toml", 'windw = "1h"')
    theirs = drop(tmp_path / "theirs/airflow.cfg", "[core]\n")
    assert message in apollo("airflow", "start", "--port", *free_ports(1), *arguments, status=1).stderr
    assert theirs.read_text() == "[core]\n"


def test_a_restart_keeps_secrets_and_edits_but_stays_on_loopback(tmp_path):
    from event_detection.launcher.home import Home

    home, other = Home(tmp_path / "a", 1234), Home(tmp_path / "b", 1234)
    home.configure()
    other.configure()
    settings, password = home.folder / "airflow.cfg", home.password()
    edited = settings.read_text().replace("parallelism = 2", "parallelism = 6")
    settings.write_text(edited.replace("host = 127.0.0.1", "host = elsewhere"))
    home.configure()
    assert settings.read_text() == edited
    assert password == home.password() != other.password()
