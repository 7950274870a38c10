"""The steps of the `stories` detector, window by window. docs/detection.md explains them."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import Ints, Tables, empty_table, pair_keys, to_numpy, to_table
from event_detection.database import Database
from event_detection.detectors.contract import EVENTS_PER_WINDOW, Findings
from event_detection.detectors.stories.boxes import find_boxes
from event_detection.detectors.stories.clustering import Verdict, cluster
from event_detection.detectors.stories.counting import count_batch, counted_windows
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.history import History
from event_detection.detectors.stories.horizon import CAPACITY, Scale, Snippets
from event_detection.detectors.stories.journal import Journal
from event_detection.detectors.stories.keys import Spellings
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sightings import report_boxes, report_events
from event_detection.detectors.stories.silence import Silence
from event_detection.detectors.stories.sparse import NONE, relabel, totals
from event_detection.settings.stories import StoriesSettings
from event_detection.text.terms import fold
from event_detection.windows import DAY, HOUR, Grid


class StoriesDetector:
    needs_time_order = True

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
        self._silence = Silence()

    def count(self, db: Database, batch: pa.Table) -> Tables:
        return count_batch(db, batch, self._scale, self._stop_words)

    def track(self, db: Database, batch: pa.Table, counts: Tables, span: range) -> Findings:
        journal = Journal()
        for arrivals, pairs, texts in counted_windows(batch, counts):
            journal.window_no = int(arrivals.window_no[0])
            self._close_events(journal, journal.window_no)
            self._make_room(journal.window_no, len(arrivals))
            self._advance(journal, arrivals, pairs, texts)
        self._close_events(journal, span.stop)
        spellings = Spellings(self._spellings, counts["spellings"])
        keywords = self._events.keywords
        self._spellings = spellings.table(np.concatenate([self._horizon.words, keywords[keywords != NONE]]))
        return journal.findings(spellings)

    def save(self) -> Tables:
        own = {"spellings": self._spellings, "tracked": to_table(pair=self._tracked_pairs)}
        return own | self._horizon.save() | self._history.save() | self._events.save()

    def load(self, state: Tables) -> None:
        self._spellings = state["spellings"]
        self._tracked_pairs = to_numpy(state["tracked"]["pair"])
        self._horizon = Snippets.load(state)
        self._history.load(state)
        self._events.load(state)
        self._silence = Silence()

    def explain_silence(self) -> str:
        return self._silence.explain(self._settings)

    def _close_events(self, journal: Journal, window_no: int) -> None:
        """Close the events that had gained nothing for a whole horizon by the start of this window."""
        ends = self._events.last_gain + self._scale.horizon_windows
        staying = ends >= window_no
        if not staying.all():
            journal.add("closings", event=self._events.key[~staying], window_no=ends[~staying])
            places = np.where(staying, np.cumsum(staying) - 1, NONE)
            self._events.regroup(places, staying, np.zeros(0, np.int64), self._history.horizons)
            self._horizon = self._horizon.in_events(relabel(self._horizon.event, places))

    def _make_room(self, window_no: int, arriving: int) -> None:
        """Snippets that leave the horizon stay in their events for good."""
        if len(self._horizon):
            windows = self._horizon.window_no
            expired = int(windows.searchsorted(window_no - self.reach))
            retired, self._horizon = self._horizon.cut(max(expired, len(windows) - max(CAPACITY - arriving, 0)))
            self._events.remember(retired, (window_no - int(windows[-1])) / self._scale.horizon_windows)

    def _advance(self, journal: Journal, arrivals: Snippets, pairs: Ints, texts: Ints) -> None:
        events = self._events
        scene = Scene(self._horizon + arrivals, len(self._horizon), events.memory.term, self._history)
        day = self._grid.start_of(journal.window_no) // DAY
        self._history.add(
            day,
            len(arrivals),
            float(self._scale.share(len(arrivals))),
            scene.terms,
            scene.term_texts / scene.texts,
            pairs,
            texts,
        )

        support = int(self._scale.support(scene.size))
        boxes = find_boxes(scene, support, pairs, texts, self._tracked_pairs)
        self._tracked_pairs = pair_keys(scene.terms[boxes.first], scene.terms[boxes.second])
        self._silence.note(scene, boxes)
        labels = scene.snippets.event
        if len(boxes):
            verdict = cluster(scene, boxes, events, support, self._settings.merge_similarity)
            labels = self._apply(journal, scene, verdict)
            report_boxes(journal, scene, labels, events, boxes)
        self._horizon = scene.snippets.in_events(labels)

    def _apply(self, journal: Journal, scene: Scene, verdict: Verdict) -> Ints:
        """Bring the open events in line with the verdict, report what changed, and return each snippet's event."""
        events, old = self._events, len(self._events)
        staying, roots = verdict.standing[:old], verdict.roots[:old]
        journal.add("merges", event=events.key[~staying], survivor=events.key[roots[~staying]])
        places = np.where(verdict.standing, np.cumsum(verdict.standing) - 1, NONE)[verdict.roots]
        born = journal.window_no * EVENTS_PER_WINDOW + np.arange(verdict.standing[old:].sum())
        events.regroup(places[:old], staying, born, self._history.horizons)

        before, after = relabel(scene.snippets.event, places), relabel(verdict.labels, places)
        left, joined = ((before != after) & (each != NONE) for each in (before, after))
        journal.add("leaves", event=events.key[before[left]], snippet_id=scene.snippets.snippet_id[left])
        journal.add("joins", event=events.key[after[joined]], snippet_id=scene.snippets.snippet_id[joined])
        events.last_gain[after[joined]] = journal.window_no
        touched = np.concatenate([after[joined], before[left], places[:old][~staying]])
        changed = np.flatnonzero(totals(touched, len(events)) * totals(after, len(events)))
        if len(changed):
            report_events(journal, scene, after, events, changed)
        return after
