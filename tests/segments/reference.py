"""The detector as docs/segments.md states it, one window, segment and pair at a time."""

import re
from collections import Counter, defaultdict
from itertools import combinations
from math import exp, hypot, isqrt, log, log10, sqrt

import networkx as nx

from event_detection.text.terms import STOP_WORDS
from event_detection.windows import DAY


def segment(text, titles, hashtag_weight):
    """Each segment and its weight. It reads only the plain words, hashtags and handles of the invented streams."""
    words, found = text.split(), Counter()
    while words:
        length = next((n for n in (4, 3, 2, 1) if " ".join(words[:n]) in titles), 0)
        if words[0].startswith("#"):
            found |= {" ".join(re.findall("[A-Z][a-z]*", words[0])).lower(): hashtag_weight}
        elif words[0].startswith("@"):
            found |= {words[0].strip("@:"): 1}
        elif length:
            found |= {" ".join(words[:length]): 1}
        words = words[max(length, 1) :]
    return found


def cosine(a, b):
    return sum(a[each] * b[each] for each in a) / (hypot(*a.values()) * hypot(*b.values()))


def tf_idf_cosine(a, b):
    def weighed(document):
        return Counter({word: n * (1 + log(3 / (1 + (word in a) + (word in b)))) for word, n in document.items()})

    return cosine(weighed(a), weighed(b))


class Reference:
    def __init__(self, titles, anchors, posts, settings, grid):
        self.anchors, self.settings, self.grid = anchors, settings, grid
        self.segments = {post.snippet_id: segment(post.content, set(titles), settings.hashtag_weight) for post in posts}
        self.posts, self.evidence = defaultdict(list), defaultdict(list)
        for post in posts:
            window = grid.window_of(post.time)
            if not (post.content.startswith("RT @") and post.content in [each.content for each in self.posts[window]]):
                self.evidence[window].append(post)
            self.posts[window].append(post)

    def holding(self, name, posts):
        return [post for post in posts if name in self.segments[post.snippet_id]]

    def weight(self, name, post):
        return self.segments[post.snippet_id][name]

    def scores(self, window):
        """The bursty segments, best first."""
        posts, day = self.evidence[window], self.grid.windows_in(DAY)
        oldest = (window // day - self.settings.history_days) * day
        past = [post for earlier in range(oldest, window) for post in self.evidence.get(earlier, [])]
        first, last = self.posts[window][0].time, self.posts[window][-1].time
        duration = last - first + 1
        thirds = [[post for post in posts if 3 * (post.time - first) // duration == n] for n in range(3)]
        names = {name for post in posts for name in self.segments[post.snippet_id]}
        scores = {name: self.score(name, posts, [past] + [past + third for third in thirds]) for name in names}
        ranked = sorted((name for name in names if scores[name]), key=lambda name: (-scores[name], name))
        return {name: scores[name] for name in ranked[: isqrt(len(posts))]}

    def score(self, name, posts, baselines):
        holders, users = self.holding(name, posts), defaultdict(list)
        for post in holders:
            users[post.author or post.snippet_id].append(post)
        if len(users) < self.settings.min_users:
            return None
        f, n, expected = len(holders), len(posts), []
        for baseline in filter(None, baselines):
            k, m = len(self.holding(name, baseline)), len(baseline)
            p, pooled = (k + 0.5) / (m + 1), (f + k) / (n + m)
            if f >= self.settings.min_rise * n * p and f / n - k / m > 3 * sqrt(
                pooled * (1 - pooled) * (1 / n + 1 / m)
            ):
                expected.append(p)
        if not expected:
            return None
        mean, deviation = n * min(expected), sqrt(n * min(expected) * (1 - min(expected)))
        weights = {user: max(self.weight(name, post) for post in own) for user, own in users.items()}
        score = log10(1 + sum(weights.values())) / (1 + exp(-10 * (f - mean - deviation) / deviation))
        if any(post.reposts for post in posts):
            score *= log10(1 + sum(self.weight(name, post) * (1 + (post.reposts or 0)) for post in holders))
        if any(post.followers for post in posts):
            reach = sum(weights[user] * (1 + max(post.followers or 0 for post in own)) for user, own in users.items())
            score *= log10(1 + log10(1 + reach))
        return score

    def documents(self, name, window):
        """For each sub-window, the segment's share of its weight and the words of its snippets."""
        holders, weights, words = self.holding(name, self.evidence[window]), Counter(), defaultdict(Counter)
        for post in holders:
            part = (post.time - self.grid.start_of(window)) * self.settings.sub_windows // self.grid.size
            weights[part] += self.weight(name, post)
            text = [word for word in " ".join(self.segments[post.snippet_id]).split() if word not in STOP_WORDS]
            words[part].update(text * self.weight(name, post))
        return {part: (weights[part] / weights.total(), words[part]) for part in weights}

    def similarities(self, window, names):
        documents = {name: self.documents(name, window) for name in names}
        return {
            (a, b): sum(x[m][0] * y[m][0] * tf_idf_cosine(x[m][1], y[m][1]) for m in x if m in y)
            for a, x in documents.items()
            for b, y in documents.items()
        }

    def newsworthiness(self, name):
        words = name.split()
        spans = combinations(range(len(words) + 1), 2)
        return exp(max(self.anchors.get(" ".join(words[a:b]), 0) for a, b in spans if b - a <= 4))

    def clusters(self, window, names):
        """As graphs, in the order of their best segments."""
        sim = self.similarities(window, names)

        def neighbours(a):
            alike = [b for b in names if b != a and sim[a, b] >= 0.5 * sqrt(sim[a, a] * sim[b, b])]
            return sorted(alike, key=lambda b: -round(sim[a, b], 12))[: self.settings.neighbours]

        graph = nx.Graph((a, b) for a in names for b in neighbours(a) if a in neighbours(b))
        groups = [group for group in nx.connected_components(graph) if len(group) >= self.settings.min_segments]
        clusters = [graph.subgraph(group) for group in sorted(groups, key=lambda group: min(map(names.index, group)))]
        worth = [sum(map(self.newsworthiness, c)) / len(c) * sum(sim[e] for e in c.edges) / len(c) for c in clusters]
        return [c for c, w in zip(clusters, worth, strict=True) if w >= max(worth) / self.settings.newsworthiness_ratio]

    def members(self, window, clusters):
        """Each cluster that has enough snippets, and those. The largest comes first."""
        members = {cluster: [] for cluster in clusters}
        for post in self.evidence[window]:
            held = {cluster: len(set(cluster) & set(self.segments[post.snippet_id])) for cluster in clusters}
            if max(held.values(), default=0) >= 2:
                members[max(held, key=held.get)].append(post)
        enough = [(cluster, posts) for cluster, posts in members.items() if len(posts) >= self.settings.min_users]
        return sorted(enough, key=lambda each: -len(each[1]))

    def joins(self):
        """Window, event and snippet."""

        def commonest(counts):
            return Counter(dict(sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:20]))

        profiles, last_burst, joins = {}, {}, []
        keepalive = self.grid.windows_in(self.settings.keepalive_hours * DAY // 24)
        for window, posts in self.posts.items():
            profiles = {event: each for event, each in profiles.items() if window - last_burst[event] <= keepalive}
            names, placed, new_event = list(self.scores(window)), {}, window << 24
            for _, members in self.members(window, self.clusters(window, names)):
                profile = commonest(+Counter({name: len(self.holding(name, members)) for name in names}))
                event = max(profiles, key=lambda event: cosine(profile, profiles[event]), default=None)
                if event is None or cosine(profile, profiles[event]) < 0.2:
                    event, new_event = new_event, new_event + 1
                profiles[event], last_burst[event] = commonest(profile + profiles.get(event, Counter())), window
                placed |= {post.snippet_id: event for post in members}
            for post in posts:
                own = Counter(list(self.segments[post.snippet_id]))
                near = {event: cosine(own, each) for event, each in profiles.items() if len(own & each) >= 2}
                if post.snippet_id in placed or max(near.values(), default=0) >= 0.35:
                    event = placed[post.snippet_id] if post.snippet_id in placed else max(near, key=near.get)
                    joins.append((window, event, post.snippet_id))
        return sorted(joins)
