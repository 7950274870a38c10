"""`[pairs]`: Apollo's word-pair detector."""

import re

from event_detection.settings.section import Count, Positive, Section, Share

DEFAULT_PATTERN = r"\S*[^\W_]\s*"


class PairsSettings(Section, frozen=True):
    regex_pattern: str = DEFAULT_PATTERN
    min_word_length: Count = 3
    max_words: Positive = 64
    significance_threshold: Positive = 10
    similarity_threshold: Share = 0.1
    box_keepalive_time: Count = 0

    def __post_init__(self) -> None:
        try:
            re.compile(self.regex_pattern)
        except re.error as error:
            raise ValueError(f"regex_pattern is not a regular expression: {error}") from error
