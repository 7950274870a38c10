"""From tagged texts to a model."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow, to_strings
from event_detection.database import Database, connect
from event_detection.errors import UserError
from event_detection.settings.settings import Settings
from event_detection.tags.bags import Bags, column_sums
from event_detection.tags.clues import clues_of
from event_detection.tags.evidence import RuleIndex
from event_detection.tags.inputs import Source, read_source
from event_detection.tags.labels import read_labels, spellings
from event_detection.tags.limits import RuleLimits
from event_detection.tags.mining import Search, mine_rules
from event_detection.tags.model import Summary, Tag, TagModel
from event_detection.tags.weighing import weigh
from event_detection.tags.wording import Wording

# The validation texts hold about this many terms.
VALIDATION_TERMS = 100_000


def learn(source: Source, limits: RuleLimits | None = None, settings: Settings | None = None) -> TagModel:
    """Learn from files, folders, patterns or a table. `settings` say how to read them, and with how much memory."""
    settings = settings or Settings()
    with connect(settings.resources) as db:
        rejected = sum(report.rejected for report in read_source(db, source, settings.input))
        texts = db.table("tags/input_texts")
    # A fresh database, since the first holds the whole input.
    with connect(settings.resources) as db:
        return learn_model(db, texts, limits or RuleLimits(), rejected)


def learn_model(db: Database, texts: pa.Table, limits: RuleLimits, rejected: int = 0) -> TagModel:
    """Learn from the columns `content` and `tags`. A text without tags says nothing about them, and is left out."""
    found = read_labels(texts)
    tagged, rows = np.unique(found.text_rows, return_inverse=True)
    if not len(tagged):
        raise UserError(
            "No text has tags or hashtags to learn from. If a column holds them, name it with --tags-field."
        )
    labels = Bags.of(rows, found.word_ids, len(tagged), to_strings(spellings(found)))
    contents = texts["content"].take(to_arrow(tagged)) if len(tagged) < len(texts) else texts["content"]
    hashtags = frozenset(found.vocabulary.to_pylist())
    wording = Wording(contents, hashtags)
    named = wording.naming(Wording(labels.vocabulary))
    rules = mine_rules(db, searches(wording, limits), labels, named, limits.min_confidence)
    rules = rules.add_column(0, "words", wording.readable(rules["terms"].combine_chunks()))
    counts = (column_sums(each).tolist() for each in (labels.matrix, named, named * labels.matrix))
    tags = [Tag(*fields) for fields in zip(labels.vocabulary.to_pylist(), *counts, strict=True)]

    validation = np.arange(0, len(tagged), wording.terms.matrix.nnz // VALIDATION_TERMS + 1)
    answers = labels.matrix[validation]
    held_out = Wording(contents.take(to_arrow(validation)), hashtags)
    evidence = RuleIndex(rules, tags, len(tagged)).evidence(held_out, learned=(answers, limits))
    # Without its only text, a tag would not be known at all.
    weighing = weigh(clues_of(evidence), evidence.tag_count > 0, evidence.correct, answers.nnz)
    return TagModel(rules, Summary(len(tagged), len(texts) - len(tagged), rejected, tags, weighing))


def searches(wording: Wording, limits: RuleLimits) -> Iterator[Search]:
    least = limits.min_counts(wording.texts)
    if limits.max_words != 1:
        yield Search(wording.phrases(least.phrase), least.phrase, least.phrase, max_words=1)
    yield Search(wording.function_words(), least.word, least.word, max_words=1)
    yield Search(wording.terms, least.word, least.several, limits.max_words)
