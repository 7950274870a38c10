"""The tags of events, for the pipeline."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from event_detection.arrays import empty_table, halves, pair_keys, ranks_in_runs, to_arrow, to_numpy, to_strings
from event_detection.settings.tags import TagSettings
from event_detection.tags.past import History
from event_detection.tags.stream import learned_tags, own_tags, tag_table
from event_detection.tags.version import model_version

if TYPE_CHECKING:
    from event_detection.tags.prediction import Tagger

NO_TAGS = empty_table(event=pa.int64(), tag=pa.large_string(), confidence=pa.float64())
TAGS_AN_EVENT = 5
# A model reads this many of an event's most central snippets.
SNIPPETS_READ = 3
EVENTS_AT_ONCE = 700


def tag_events(samples: pa.Table, settings: TagSettings, history: History) -> pa.Table:
    """`event`, `tag` and `confidence`, sorted by event and falling confidence."""
    if not settings.enabled or not len(samples):
        return NO_TAGS
    if settings.model:
        tags = model_tags(samples, load_tagger(settings.model, model_version(settings)))
    else:
        tags = own_tags(samples)
        untagged = samples.filter(to_arrow(~np.isin(to_numpy(samples["event"]), to_numpy(tags["event"]))))
        if len(untagged) and (learned := learned_tags(untagged, history)):
            tags = pa.concat_tables([tags, learned])
    tags = tags.set_column(2, "confidence", to_arrow(to_numpy(tags["confidence"]).round(4)))
    tags = tags.sort_by([("event", "ascending"), ("confidence", "descending"), ("tag", "ascending")])
    return tags.filter(to_arrow(ranks_in_runs(to_numpy(tags["event"])) < TAGS_AN_EVENT))


@lru_cache(maxsize=1)
def load_tagger(path: str, _version: str) -> "Tagger":
    # Runs without a model need not import SciPy for this.
    from event_detection.tags.model import TagModel
    from event_detection.tags.prediction import Tagger

    return Tagger(TagModel.load(path))


def model_tags(samples: pa.Table, tagger: "Tagger") -> pa.Table:
    """The tags whose mean confidence over an event's central snippets passes the model's threshold."""
    central = samples.filter(to_arrow(to_numpy(samples["rank"]) < SNIPPETS_READ))
    names = to_strings([tag.name for tag in tagger.model.summary.tags])
    firsts = np.unique(to_numpy(central["event"]), return_index=True)[1][::EVENTS_AT_ONCE].tolist()
    parts = []
    for start, stop in zip(firsts, [*firsts[1:], len(central)], strict=True):
        some = central.slice(start, stop - start)
        events, event_of_text, sizes = np.unique(to_numpy(some["event"]), return_inverse=True, return_counts=True)
        evidence, confidence = tagger.judge(some["content"])
        keys, groups = np.unique(pair_keys(event_of_text[evidence.text], evidence.tag), return_inverse=True)
        mean = np.bincount(groups, confidence) / sizes[halves(keys)[0]]
        kept = mean > tagger.threshold
        parts.append(tag_table(events, names, keys[kept], mean[kept]))
    return pa.concat_tables(parts)
