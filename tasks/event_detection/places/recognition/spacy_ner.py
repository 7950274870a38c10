"""spaCy's named entities as the recogniser, for those who have a model that suits their texts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from event_detection.errors import UserError
from event_detection.places.recognition.mentions import Mentions, certain_mentions

PLACE_LABELS = {"GPE", "LOC", "FAC"}


def recognise_with_spacy(texts: Sequence[str], model: str) -> Mentions:
    documents = enumerate(_load(model).pipe(texts))
    entities = ((row, entity) for row, document in documents for entity in document.ents)
    return certain_mentions([(row, e.start_char, e.end_char) for row, e in entities if e.label_ in PLACE_LABELS])


@cache
def _load(model: str) -> Any:
    try:
        import spacy

        return spacy.load(model, exclude=["tagger", "parser", "attribute_ruler", "lemmatizer"])
    except (ImportError, OSError) as error:
        cure = f"Run `pip install spacy` and `python -m spacy download {model}`, or leave places.spacy_model empty."
        raise UserError(f"The spaCy model {model!r} cannot be loaded.\n{cure}") from error
