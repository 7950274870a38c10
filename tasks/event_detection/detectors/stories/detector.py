"""The steps of the `stories` detector, window by window. docs/detection.md explains them."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Floats, Ints, Tables, empty_table, to_arrow, to_numpy, to_table
from event_detection.database import Database
from event_detection.detectors.contract import EVENTS_PER_WINDOW, Findings
from event_detection.detectors.stories.boxes import ROUNDING, Boxes, find_boxes, fragments
from event_detection.detectors.stories import clusters as cl
from event_detection.detectors.stories.clusters import Clusters
from event_detection.detectors.stories.counting import count_batch
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.history import History
from event_detection.detectors.stories.horizon import CAPACITY, Scale, Snippets
from event_detection.detectors.stories.journal import Journal
from event_detection.detectors.stories.keys import Spellings, pair_keys
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sightings import report_boxes, report_events
from event_detection.detectors.stories.sparse import NONE, relabel, starts_run, totals
from event_detection.settings.stories import StoriesSettings
from event_detection.text.terms import fold
from event_detection.windows import DAY, HOUR, Grid

# A cluster is only a heap of look-alikes unless this share of its snippets is in a box.
MIN_BOXED_SHARE = 0.55
MIN_BOXED_OLD = 0.5


class StoriesDetector:
    def __init__(self, settings: StoriesSettings, grid: Grid, stop_words: frozenset[str]) -> None:
        self._settings, self._grid = settings, grid
        self._stop_words = frozenset(map(fold, stop_words))
        self._scale = Scale(settings.min_snippets, grid.windows_in(settings.horizon_hours * HOUR))
        self.reach = self._scale.horizon_windows - 1
        self._history = History()
        self._horizon = Snippets.empty()
        self._events = OpenEvents()
        self._tracked_pairs: Ints = np.zeros(0, np.int64)
        self._spellings = empty_table(word=pa.int64(), spelling=pa.large_string())

    def count(self, db: Database, batch: pa.Table) -> Tables:
        return count_batch(db, batch, self._scale, self._stop_words)

    def track(self, db: Database, batch: pa.Table, counts: Tables, span: range) -> Findings:
        journal = Journal()
        windows = to_numpy(batch["window_no"])
        described = counts["snippets"].append_column("event", to_arrow(np.full(len(batch), NONE)))
        for name in ("window_no", "snippet_id"):
            described = described.append_column(name, batch[name])
        starts = np.flatnonzero(starts_run(windows))
        pair_windows, pairs, texts = (to_numpy(counts["pairs"][name]) for name in ("window_no", "pair", "texts"))
        for arrivals in Snippets.from_tables(described, counts["words"]).cut(*starts)[1:]:
            window_no = int(arrivals.window_no[0])
            own = slice(*pair_windows.searchsorted([window_no, window_no + 1]))
            self._close(journal, window_no)
            self._advance(journal, window_no, arrivals, pairs[own], texts[own])
        self._close(journal, span.stop)
        spellings = Spellings(self._spellings, counts["spellings"].cast(self._spellings.schema))
        keywords = self._events.keywords
        self._spellings = spellings.table(np.concatenate([self._horizon.words, keywords[keywords != NONE]]))
        return journal.findings(spellings)

    def save(self) -> Tables:
        snippets, words = self._horizon.to_tables()
        own = {"snippets": snippets, "words": words, "spellings": self._spellings}
        return own | {"tracked": to_table(pair=self._tracked_pairs)} | self._history.save() | self._events.save()

    def load(self, state: Tables) -> None:
        self._horizon = Snippets.from_tables(state["snippets"], state["words"])
        self._spellings = state["spellings"].cast(self._spellings.schema)
        self._tracked_pairs = to_numpy(state["tracked"]["pair"])
        self._history.load(state)
        self._events.load(state)

    def explain_silence(self) -> str:
        return "No pair of words was frequent enough."

    def _close(self, journal: Journal, before: int) -> None:
        """Close the events that had gained nothing for a whole horizon by the end of a window before this one."""
        ends = self._events.last_gain + self._scale.horizon_windows
        staying = ends >= before
        if not staying.all():
            journal.add("closings", ends[~staying], event=self._events.key[~staying])
            places = np.where(staying, np.cumsum(staying) - 1, NONE)
            self._events.regroup(places, staying, np.zeros(0, np.int64))
            self._horizon = self._horizon.in_events(relabel(self._horizon.event, places))

    def _advance(self, journal: Journal, window_no: int, arrivals: Snippets, pairs: Ints, texts: Ints) -> None:
        events, history = self._events, self._history
        if len(self._horizon):
            expired = int(self._horizon.window_no.searchsorted(window_no - self.reach))
            crowded = min(len(self._horizon) + len(arrivals) - CAPACITY, len(self._horizon))
            self._retire(max(expired, crowded), window_no - int(self._horizon.window_no[-1]))
        scene = Scene(self._horizon + arrivals, len(arrivals), events.memory.term)
        day = self._grid.start_of(window_no) // DAY
        history.add(day, len(arrivals), scene.terms, scene.term_texts / scene.texts, pairs, texts)
        usual = history.usual_shares(scene.terms)
        rarity = np.maximum(-np.log(usual + 1 / history.snippets), 0.01)

        support = int(self._scale.support(scene.size))
        boxes = find_boxes(scene, history, usual, support, pairs, texts, self._tracked_pairs)
        self._tracked_pairs = pair_keys(scene.terms[boxes.first], scene.terms[boxes.second])
        labels = scene.snippets.event
        if len(boxes):
            labels, roots = self._cluster(scene, boxes, rarity)
            labels, grown = self._settle(journal, window_no, scene, boxes, labels, roots, support)
            report_events(journal, window_no, scene, labels, events, grown, rarity, usual, 1.0)
            report_boxes(journal, window_no, scene, labels, events, boxes)
        self._horizon = scene.snippets.in_events(labels)
        if scene.size > CAPACITY:
            self._retire(scene.size - CAPACITY, 0)

    def _retire(self, rows: int, windows_passed: int) -> None:
        retired, self._horizon = self._horizon.cut(rows)
        self._events.remember(retired, windows_passed / self._scale.horizon_windows)

    def _cluster(self, scene: Scene, boxes: Boxes, rarity: Floats) -> tuple[Ints, Ints]:
        """The cluster of each snippet, and the cluster that each has merged into."""
        fragment, seeds = fragments(scene, boxes)
        clusters = Clusters(scene, rarity, self._events, int(fragment.max(initial=NONE)) + 1)
        members = np.flatnonzero(scene.snippets.event != NONE)
        owners = np.concatenate([scene.snippets.event[members], len(self._events) + fragment])
        labels = clusters.nearest(clusters.centroids(owners, np.concatenate([members, seeds])))
        for _ in range(cl.ROUNDS):
            clusters.merge(clusters.centroids_of(labels, with_dormant=True), self._settings.merge_similarity)
            labels = clusters.nearest(clusters.centroids_of(relabel(labels, clusters.roots)))
        return labels, clusters.roots

    def _settle(
        self, journal: Journal, window_no: int, scene: Scene, boxes: Boxes, labels: Ints, roots: Ints, support: int
    ) -> tuple[Ints, Ints]:
        events, count = self._events, len(roots)
        old = len(events)
        is_event = np.arange(count) < old
        texts = totals(labels, count, scene.votes)
        boxed = totals(labels, count, scene.votes * boxes.holders(scene))
        novel = totals(labels, count, scene.votes * boxes.holders(scene, only_novel=True))
        sound: Bools = np.where(
            is_event, boxed >= MIN_BOXED_OLD * texts, (novel >= MIN_BOXED_SHARE * texts) & (texts > support - ROUNDING)
        )
        before = relabel(scene.snippets.event, roots)
        labels = np.where(np.append(sound, False)[labels], labels, before)

        merged = np.flatnonzero(roots[:old] != np.arange(old))
        journal.add("merges", window_no, event=events.key[merged], survivor=events.key[roots[merged]])
        staying = (roots == np.arange(count)) & (is_event | sound)
        places = np.where(staying, np.cumsum(staying) - 1, NONE)[roots]
        events.regroup(places[:old], staying[:old], window_no * EVENTS_PER_WINDOW + np.arange(staying[old:].sum()))
        before, labels = relabel(before, places), relabel(labels, places)
        moved = labels != before
        left = moved & (before != NONE)
        ids = scene.snippets.snippet_id
        journal.add("leaves", window_no, event=events.key[before[left]], snippet_id=ids[left])
        journal.add("joins", window_no, event=events.key[labels[moved]], snippet_id=ids[moved])
        grown = np.unique(labels[moved])
        events.last_gain[grown] = window_no
        return labels, grown
