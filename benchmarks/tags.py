"""Tag rules: quality on held-out questions, mining against mlxtend, and memory for a million texts."""

import statistics
import time
from importlib.util import find_spec
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from benchmarks.inputs import stream
from benchmarks.timing import APOLLO, data_folder, time_process
from event_detection.database import connect
from event_detection.tags import Tagger, learn
from event_detection.tags.bags import Bags
from event_detection.tags.mining import Search, mine_rules
from event_detection.tags.wording import Wording

MIN_COUNT, MIN_CONFIDENCE = 5, 0.5


def main(work: Path) -> None:
    for site in ("travel", "cooking"):
        plain, weighed = (
            held_out_f1(data_folder() / "tags" / f"{site}.parquet", each) for each in ("plain", "weighed")
        )
        print(f"{site}: micro-F1 {weighed:.3f}, and {plain:.3f} with the plain rule")
    against_mlxtend(data_folder() / "tags" / "cooking.parquet")
    timing = time_process([APOLLO, "tags", "learn", million_texts(work), "-o", work / "million.parquet"])
    print(f"learning from a million texts: {timing.seconds:.1f} s, {timing.peak_mb:.0f} MB")


def held_out_f1(file: Path, method: str) -> float:
    """Learn from the rows whose index is no multiple of 5, and predict the others."""
    rows = pq.read_table(file)
    held_out = rows[::5]
    tagger = Tagger(learn(rows.filter([index % 5 > 0 for index in range(len(rows))])), method)
    predicted = [{each.tag for each in tags} for tags in tagger.predict(held_out["content"].to_pylist(), explain=False)]
    true = [set(tags) for tags in held_out["tags"].to_pylist()]
    return 2 * sum(len(a & b) for a, b in zip(predicted, true, strict=True)) / sum(map(len, predicted + true))


def against_mlxtend(file: Path) -> None:
    """Both sides start from the same transactions, each in its own form, and mine rules of any length."""
    if not find_spec("mlxtend"):
        print("mlxtend is not installed, so mining is not compared with it.")
        return
    rows = pq.read_table(file)
    wording, labels, table = Wording(rows["content"]), Bags.of_lists(rows["tags"].combine_chunks()), transactions(rows)
    search = Search(wording.terms, MIN_COUNT, MIN_COUNT, max_words=100)
    named = wording.naming(Wording(labels.vocabulary))
    rounds = []
    for _ in range(3):
        with connect() as db:
            started = time.perf_counter()
            ours = mine_rules(db, [search], labels, named, MIN_CONFIDENCE)
        middle = time.perf_counter()
        theirs = mlxtend_rules(table, MIN_COUNT, MIN_CONFIDENCE)
        rounds.append((middle - started, time.perf_counter() - middle))
    seconds, their_seconds = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"mining cooking: {their_seconds / seconds:.1f} x as fast as mlxtend, {seconds:.2f} s to {their_seconds:.2f} s "
        f"({len(ours):,} and {len(rules_to_one_tag(theirs)):,} rules from terms to a tag)"
    )


def transactions(rows):
    """A table with a column for each term and each tag, as mlxtend wants it."""
    import pandas as pd
    from mlxtend.preprocessing import TransactionEncoder

    bags = Wording(rows["content"]).terms
    terms = bags.vocabulary.to_pylist()
    items = [[f"tag:{tag}" for tag in tags] for tags in rows["tags"].to_pylist()]
    for row, term in zip(*bags.cells(), strict=True):
        items[row].append(terms[term])
    encoder = TransactionEncoder().fit(items)
    return pd.DataFrame(encoder.transform(items), columns=encoder.columns_)


def mlxtend_rules(table, min_count: int, min_confidence: float):
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    itemsets = fpgrowth(table, (min_count - 0.5) / len(table), use_colnames=True)
    return association_rules(itemsets, len(table), min_threshold=min_confidence - 1e-12)


def rules_to_one_tag(rules) -> dict:
    """Those of mlxtend's rules that lead from terms to one tag, by (terms, tag)."""
    return {
        (rule.antecedents, tag.removeprefix("tag:")): rule
        for rule in rules.itertuples()
        for tag in rule.consequents
        if len(rule.consequents) == 1 and tag.startswith("tag:")
        if not any(item.startswith("tag:") for item in rule.antecedents)
    }


def million_texts(work: Path) -> Path:
    """Headlines and tweets, each tagged with its longest word and with two of 5,000 tags, a few of them common."""
    path = work / "tagged.parquet"
    duckdb.execute(
        """COPY (
            SELECT content, [
                list_max([(len(word), word) FOR word IN regexp_extract_all(lower(content), '[a-z]+')])[2][:4],
                'a' || floor(pow(5000, hash(content) % 1000 / 1000))::INT,
                'b' || floor(pow(5000, hash(split_part(content, ' ', 1)) % 1000 / 1000))::INT
            ] AS tags
            FROM read_parquet($files, union_by_name = true) LIMIT 1000000
        ) TO $out""",
        {"files": [str(stream("headlines_2023")), str(stream("stock_tweets"))], "out": str(path)},
    )
    return path
