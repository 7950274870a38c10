"""Tags for new texts, with the rules behind them."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
from msgspec import Struct

from event_detection.arrays import Bools, Floats, Ints, to_arrow, to_strings
from event_detection.errors import UserError
from event_detection.tags.clues import clues_of, largest, smoothed
from event_detection.tags.evidence import WORD, Evidence, RuleIndex
from event_detection.tags.model import TagModel
from event_detection.tags.weighing import confidences
from event_detection.tags.wording import Wording

Method = Literal["weighed", "plain"]
PLAIN_THRESHOLD = 0.5
REASONS_SHOWN = 3
TEXTS_AT_ONCE = 2000


class Reason(Struct):
    """Of `word_count` texts learned from that hold these words, `count` have the tag."""

    kind: Literal["name", "like name", "rule"]
    words: list[str]
    count: int
    word_count: int


class PredictedTag(Struct):
    tag: str
    confidence: float
    reasons: list[Reason]


class Tagger:
    """`weighed` combines all evidence. `plain` takes the confidence of the best rule of one word."""

    def __init__(self, model: TagModel, method: Method = "weighed", threshold: float | None = None) -> None:
        if method not in ("weighed", "plain"):
            raise UserError(f"The method must be 'weighed' or 'plain', not {method!r}.")
        if threshold is not None and not 0 <= threshold <= 1:
            raise UserError("The threshold is a confidence from 0 to 1.")
        self.model, self.method = model, method
        usual = PLAIN_THRESHOLD if method == "plain" else model.summary.weighing.threshold
        self.threshold = usual if threshold is None else threshold
        self.index = RuleIndex(model.rules, model.summary.tags, model.summary.texts)

    def predict(self, texts: Sequence[str], explain: bool = True) -> Iterator[list[PredictedTag]]:
        """The tags of each text in turn, the most confident first."""
        if isinstance(texts, str):
            raise TypeError("Pass a list of texts, not one text.")
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            some = texts[start : start + TEXTS_AT_ONCE]
            evidence, confidence = self.judge(to_strings(some))
            chosen = confidence > self.threshold
            reasons = self.reasons(evidence, chosen) if explain else {}
            results: list[list[PredictedTag]] = [[] for _ in some]
            for each in np.flatnonzero(chosen)[np.argsort(-confidence[chosen], kind="stable")].tolist():
                name = self.model.summary.tags[evidence.tag[each]].name
                tag = PredictedTag(name, round(float(confidence[each]), 4), reasons.get(each, []))
                results[evidence.text[each]].append(tag)
            yield from results

    def judge(self, texts: pa.Array | pa.ChunkedArray) -> tuple[Evidence, Floats]:
        """The candidate tags of a few thousand texts, and the confidence in each."""
        evidence = self.index.evidence(Wording(texts))
        if self.method == "weighed":
            return evidence, confidences(clues_of(evidence), self.model.summary.weighing)
        fired = evidence.firings
        return evidence, largest(
            (fired.kind == WORD) * fired.count / fired.word_count, fired.candidate, len(evidence.tag)
        )

    def reasons(self, evidence: Evidence, chosen: Bools) -> dict[int, list[Reason]]:
        found: dict[int, list[Reason]] = {each: [] for each in np.flatnonzero(chosen).tolist()}
        for each, reasons in found.items():
            tag = self.model.summary.tags[evidence.tag[each]]
            if self.method == "weighed" and evidence.named[each]:
                reasons.append(Reason("name", [tag.name], tag.tagged_mentions, tag.mentions))
            elif self.method == "weighed" and evidence.resembled[each]:
                reasons.append(Reason("like name", [tag.name], 0, 0))
        firings = self.best_firings(evidence, chosen)
        rules = self.model.rules.select(["terms", "words", "count", "word_count"]).take(
            to_arrow(evidence.firings.rule[firings])
        )
        for each, rule in zip(evidence.firings.candidate[firings].tolist(), rules.to_pylist(), strict=True):
            others = found[each]
            if rule.pop("terms")[0].isupper() and others:
                continue  # A function word is worth showing only as the best reason.
            reason = Reason("rule", **rule)
            # The name's own rule, or a phrase's words again, would say nothing new.
            is_new = all((other.count, other.word_count) != (reason.count, reason.word_count) for other in others)
            if is_new and len(others) < REASONS_SHOWN:
                others.append(reason)
        return found

    def best_firings(self, evidence: Evidence, chosen: Bools) -> Ints:
        """The firings that speak for the chosen candidates, the strongest first."""
        fired = evidence.firings
        confidence = fired.count / fired.word_count
        if self.method == "plain":
            telling = (fired.kind == WORD) & (confidence > self.threshold)
        else:
            strength = smoothed(fired.count, fired.word_count)
            telling = strength >= largest(strength, fired.candidate, len(chosen))[fired.candidate] / 2
        firings = np.flatnonzero(chosen[fired.candidate] & telling)
        return firings[np.lexsort((fired.kind[firings], -smoothed(fired.count, fired.word_count)[firings]))]
