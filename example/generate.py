"""Writes `posts.jsonl`: three days of invented posts, from the wordings in `wordings.toml`.

    python example/generate.py

The places are real. The events, the posts and their authors are not.
"""

import json
import math
import random
import re
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent
SEED = 1
START = datetime(2025, 3, 10, tzinfo=UTC)
HOURS = 72
AUTHORS = 1500
CHATTER_POSTS = 2500
REPOST_SHARE = 0.15
NEWS_SHARE = 0.4
INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")


class Post(NamedTuple):
    hour: float
    author: str
    text: str


class Writer:
    def __init__(self, wordings: dict[str, Any]) -> None:
        self.wordings = wordings
        self.chance = random.Random(SEED)
        self.authors = [f"{self.spell('{$handle}')}{self.chance.randrange(100)}" for _ in range(AUTHORS)]

    def spell(self, template: str) -> str:
        """`{a|b}` is one of a and b, and `{$name}` is the list of that name."""
        while choice := INNERMOST_CHOICE.search(template):
            options = choice[1]
            picked = (
                f"{{{self.wordings['lists'][options[1:]]}}}"
                if options.startswith("$")
                else self.chance.choice(options.split("|"))
            )
            template = template[: choice.start()] + picked + template[choice.end() :]
        return " ".join(template.split())

    def post(self, hour: float, template: str) -> Post:
        return Post(hour, self.chance.choice(self.authors), self.spell(template))

    def chatter(self) -> Iterator[Post]:
        """Busiest in the afternoon."""
        weights = [2 + math.sin((hour - 9) / 24 * math.tau) for hour in range(HOURS)]
        for hour in self.chance.choices(range(HOURS), weights, k=CHATTER_POSTS):
            yield self.post(hour + self.chance.random(), self.chance.choice(self.wordings["chatter"]))

    def daily_column(self) -> Iterator[Post]:
        column = self.wordings["column"]
        for day in range(HOURS // 24):
            for number, subject in enumerate(column["subjects"]):
                text = self.spell(column["text"].replace("SUBJECT", subject))
                yield Post(24 * day + column["hour"] + number / 60, column["author"], text)

    def wave(self, wave: dict[str, Any]) -> Iterator[Post]:
        """A quick rise and a long tail. Some posts repeat an earlier one."""
        news, *reactions = wave["texts"]
        originals: list[Post] = []
        hours = (wave["hour"] + self.chance.gammavariate(1.7, wave["pace"]) for _ in range(wave["posts"]))
        for hour in sorted(hours):
            if originals and self.chance.random() < REPOST_SHARE:
                original = self.chance.choice(originals[:8])
                yield self.post(hour, f"RT @{original.author}: {original.text}")
            else:
                is_news = not originals or self.chance.random() < NEWS_SHARE
                template = news if is_news else f"{self.chance.choice(reactions)} {wave['tags']}"
                originals.append(self.post(hour, template))
                yield originals[-1]


def generate() -> str:
    wordings = tomllib.loads((FOLDER / "wordings.toml").read_text(encoding="utf-8"))
    writer = Writer(wordings)
    posts = [*writer.chatter(), *writer.daily_column()]
    posts += [post for wave in wordings["waves"] for post in writer.wave(wave) if post.hour < HOURS]
    lines = []
    for number, post in enumerate(sorted(posts), 1):
        time = f"{START + timedelta(hours=post.hour):%Y-%m-%dT%H:%M:%SZ}"
        record = {"id": number, "time": time, "author": post.author, "text": post.text}
        lines.append(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")
    return "".join(lines)


if __name__ == "__main__":
    (FOLDER / "posts.jsonl").write_bytes(generate().encode())
