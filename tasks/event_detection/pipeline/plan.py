"""Which windows a run must track, cut into batches. Whatever ran before, the plan leads to the same tables."""

from dataclasses import dataclass
from math import ceil

from event_detection.settings.settings import Settings
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, cut, cut_evenly

SHORT_SNIPPET_BYTES = 100
# `pairs` holds no lexicon and no history of words, which leaves room for larger batches.
PAIRS_WEIGHT = 2 / 3


@dataclass(frozen=True)
class Batch:
    span: range
    snippets: int
    # As so many short snippets, since memory follows the length of the texts.
    weight: int


@dataclass(frozen=True)
class Plan:
    # The window of the checkpoint to resume from, or None to start afresh.
    resume: int | None
    batches: list[Batch]
    limit: int


def plan(store: Store, settings: Settings, fingerprint: str, limit: int | None) -> Plan:
    """Time advances with the data, to the window of the last snippet before `limit` or any earlier run's limit.

    So a stray future date closes no event, and a schedule that runs ahead of its files causes no replay.
    """
    manifest, grid = store.manifest, settings.grid
    limit = max((each for each in (limit, manifest.limit) if each is not None), default=BEGINNING)
    usable = [each.window for each in manifest.checkpoints] if manifest.fingerprint == fingerprint else []
    if manifest.changed_from is not None:
        usable = [window for window in usable if window <= grid.window_of(manifest.changed_from)]
    resume = max(usable, default=None)

    start = BEGINNING if resume is None else grid.start_of(resume)
    stop = grid.start_of(grid.window_of(limit - 1) + 1)
    store.expose("snippets", start, stop)
    windows = store.db.rows("store/window_sizes", start=start, stop=stop, size=grid.size, offset=grid.offset)
    sizes = (max(snippets, length // SHORT_SNIPPET_BYTES) for _, snippets, length in windows)
    weights = list(enumerate(ceil(size * PAIRS_WEIGHT) if settings.detector == "pairs" else size for size in sizes))
    # The last window is often unfinished. As a batch of its own, it leaves a checkpoint to replay it from.
    groups = [*cut_evenly(weights[:-1], settings.resources.batch_snippets), *cut(weights[-1:], 1)]
    batches: list[Batch] = []
    for first, last, weight in groups:
        window_nos, snippets, _ = zip(*windows[first : last + 1], strict=True)
        opening = batches[-1].span.stop if batches else window_nos[0] if resume is None else resume
        batches.append(Batch(range(opening, window_nos[-1] + 1), sum(snippets), weight))
    return Plan(resume, batches, limit)
