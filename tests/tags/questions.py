"""Invented questions whose tags follow from their words, though not always."""

import random

import pyarrow as pa

TOPICS = {
    "visas": "visa embassy passport refusal",
    "air-travel": "flight airline layover baggage",
    "trains": "train railway platform sleeper",
    "money": "cash card exchange fee",
}
FILLERS = "the in my best need cheap first trip week family early cancelled"


def questions(count=300, seed=0):
    rng = random.Random(seed)
    rows = []
    for _ in range(count):
        tags = rng.sample(sorted(TOPICS), rng.choice([1, 1, 2]))
        words = [word for tag in tags for word in rng.sample(TOPICS[tag].split(), 2)] + rng.sample(FILLERS.split(), 3)
        rng.shuffle(words)
        rows.append({"content": " ".join(words), "tags": tags if rng.random() < 0.9 else [rng.choice(sorted(TOPICS))]})
    return pa.Table.from_pylist(rows)
