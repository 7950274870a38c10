import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from event_detection.cli.main import main
from event_detection.database import connect

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """Tests neither read nor touch the store, settings or imported places of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("APOLLO_STORE", "APOLLO_CONFIG", "APOLLO_INBOX"):
            patch.delenv(name, raising=False)
        patch.setenv("APOLLO_PLACES_IMPORTS", str(tmp_path_factory.mktemp("places")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of third-party data. Tests that ask for it skip where there is none."""
    if not os.environ.get("EVENT_DETECTION_DATA"):
        pytest.skip("EVENT_DETECTION_DATA is not set")
    return Path(os.environ["EVENT_DETECTION_DATA"]).resolve()


@pytest.fixture
def db():
    with connect() as database:
        yield database


@pytest.fixture(scope="session")
def apollo():
    """Runs the command in this process. A traceback fails the test, as does an exit code other than `status`."""

    def invoke(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, [str(each) for each in arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
