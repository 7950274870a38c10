import pytest

from tests.streams import news_stream, results, run_records


@pytest.fixture(scope="session")
def stream():
    return news_stream()


@pytest.fixture(scope="session", params=["stories", "pairs", "segments"])
def detector(request):
    return request.param


@pytest.fixture(scope="session")
def new_store(tmp_path_factory, stream, apollo):
    """Makes the folder of a store that is ready for a detector."""
    titles = tmp_path_factory.mktemp("wiki") / "titles"
    titles.write_text("\n".join(sorted({word for record in stream for word in record["content"].split()})))

    def make(detector):
        store = tmp_path_factory.mktemp("case") / "store"
        if detector == "segments":
            apollo("wiki", "import", titles, "--store", store)
        return store

    return make


@pytest.fixture(scope="session")
def clean(detector, stream, new_store):
    """The results of one undisturbed backfill."""
    store = new_store(detector)
    run_records(store, stream, detector=detector)
    expected = results(store)
    assert len(expected["events"]) >= 4
    return expected
