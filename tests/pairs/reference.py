"""Apollo's rules, written as plainly as they can be."""

import re
from collections import defaultdict
from itertools import combinations

import networkx


def reference_timeline(records, size, stop_words, settings):
    """{window: {an event's pairs: its snippets' numbers since their boxes' births}}, and each window's pair counts."""
    by_window = defaultdict(list)
    for number, record in enumerate(records):
        by_window[record["timestamp"] // size].append(number)
    boxes, last_fed, timeline, counts = {}, {}, {}, {}
    for window in range(min(by_window), max(by_window) + 1):
        holders = defaultdict(set)
        for number in by_window.get(window, ()):
            words = {
                match[0].lower().strip() for match in re.finditer(settings.regex_pattern, records[number]["content"])
            }
            kept = sorted(word for word in words - stop_words if len(word) > settings.min_word_length)
            for pair in combinations(kept, 2):
                holders[pair].add(number)
        for pair, numbers in holders.items():
            if pair in boxes or len(numbers) >= settings.significance_threshold:
                boxes[pair], last_fed[pair] = boxes.get(pair, set()) | numbers, window
                counts[window, *pair] = len(numbers)
        boxes = {pair: box for pair, box in boxes.items() if window - last_fed[pair] <= settings.box_keepalive_time}
        graph = networkx.empty_graph(boxes)
        for a, b in combinations(boxes, 2):
            if len(boxes[a] & boxes[b]) / len(boxes[a] | boxes[b]) > settings.similarity_threshold:
                graph.add_edge(a, b)
        if boxes:
            groups = networkx.connected_components(graph)
            timeline[window] = {frozenset(group): set().union(*map(boxes.get, group)) for group in groups}
    return timeline, counts
