"""Writes the recogniser's weights. Needs scikit-learn, and EVENT_DETECTION_DATA for the tweets.

The tweets are IDRISI-RE (Suwaileh, Elsayed and Imran; CC BY 4.0), less the disasters that the benchmark scores.
"""

from collections import defaultdict

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from benchmarks.places import UNSEEN_DISASTERS, corpus_path
from event_detection.arrays import Bools, Ints, to_strings
from event_detection.places.gazetteer.keys import Hashes
from event_detection.places.gazetteer.lookup import Gazetteer, open_gazetteer
from event_detection.places.recognition.classifier import WEIGHTS, Classifier
from event_detection.places.recognition.features import encode_spans
from event_detection.places.recognition.mentions import Wording
from event_detection.places.recognition.recognise import span_ends, wordings
from event_detection.places.recognition.spans import propose_spans
from event_detection.places.recognition.words import Shape, read_words
from event_detection.settings.places import PlaceSettings
from training.places.examples import PREPOSITIONS, Example, Generator, labelled_tweets, title_case

SEED = 0
HIDDEN_UNITS = 32
EPOCHS = 9
# A word must occur in this many disasters to get weights of its own, which keeps their names out.
MIN_DISASTERS = 11


def train(tweets: list[tuple[str, Example]], gazetteer: Gazetteer) -> Classifier:
    context_words = _context_words(tweets, gazetteer)
    examples = _examples([tweet for _, tweet in tweets], Generator(gazetteer, SEED))
    features, size, labels = _encode(examples, gazetteer, context_words)
    slots, count = features.shape
    matrix = sparse.csr_matrix(
        (np.ones(features.size, np.float32), features.T.ravel(), np.arange(count + 1) * slots), (count, size)
    )
    network = MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.02, batch_size=512, learning_rate_init=0.003, random_state=np.random.RandomState(SEED)
    )
    snapshots = []
    for _ in range(EPOCHS):
        network.partial_fit(matrix, labels, classes=[False, True])
        snapshots.append([weights.copy() for weights in network.coefs_ + network.intercepts_])
    print(f"{count:,} spans, {labels.sum():,} of them places; {size:,} features; loss {network.loss_:.3f}")
    # The mean of the later epochs is steadier than the last.
    late = zip(*snapshots[EPOCHS // 3 :], strict=True)
    embeddings, output, hidden_bias, output_bias = (np.mean(weights, axis=0) for weights in late)
    return Classifier(context_words, embeddings, hidden_bias, output.ravel(), output_bias)


def _examples(tweets: list[Example], generator: Generator) -> list[Example]:
    sample = generator.random.sample
    headlines = [generator.article(1) for _ in range(9000)]
    return [
        *tweets,
        *map(generator.with_other_places, sample(tweets, 3000)),
        *(tweet.recased(title_case) for tweet in sample(tweets, 2500) + sample(headlines, 3000)),
        *(tweet.recased(str.lower) for tweet in sample(tweets, 1000)),
        *(tweet.recased(str.upper) for tweet in sample(tweets, 300) + sample(headlines, 300)),
        *headlines,
        *(generator.article(8) for _ in range(2500)),
        *(generator.word_salad(language) for language in [*PREPOSITIONS, "en", "en"] for _ in range(1000)),
    ]


def _context_words(tweets: list[tuple[str, Example]], gazetteer: Gazetteer) -> Hashes:
    words = read_words(to_strings([tweet.text for _, tweet in tweets]), gazetteer.lexicon)
    disasters = defaultdict(set)
    lower = words.shape == Shape.LOWER
    for key, row in zip(words.keys.hashes[lower].tolist(), words.text[lower].tolist(), strict=True):
        disasters[key].add(tweets[row][0])
    return np.array(sorted(key for key, seen in disasters.items() if len(seen) >= MIN_DISASTERS), np.uint64)


def _encode(examples: list[Example], gazetteer: Gazetteer, context_words: Hashes) -> tuple[Ints, int, Bools]:
    words = read_words(to_strings([example.text for example in examples]), gazetteer.lexicon)
    spans = propose_spans(words, gazetteer)
    features, size = encode_spans(spans, words, gazetteer, context_words)
    gold = {(row, start, end) for row, example in enumerate(examples) for start, end in example.spans}
    rows, starts = words.text[spans.first].tolist(), words.start[spans.first].tolist()
    ends = zip(words.end[spans.last].tolist(), span_ends(spans, words, gazetteer).tolist(), strict=True)
    labels = np.array(
        [any((row, start, end) in gold for end in both) for row, start, both in zip(rows, starts, ends, strict=True)]
    )
    # The corpus leaves most demonyms and parts of hashtags unlabelled, so they would teach the wrong thing.
    plain = wordings(spans, words, gazetteer) == Wording.NAME
    return features[:, plain], size, labels[plain]


if __name__ == "__main__":
    labelled = list(labelled_tweets(corpus_path("idrisi_r_en"), UNSEEN_DISASTERS))
    np.savez_compressed(WEIGHTS, **vars(train(labelled, open_gazetteer(PlaceSettings()))))
