"""`[resources]`: how much of the machine a run may use. Results do not depend on it."""

from typing import Annotated

from msgspec import Meta

from event_detection.settings.section import Count, Positive, Section


class ResourceSettings(Section, frozen=True):
    memory_mb: Annotated[int, Meta(ge=128)] = 1000
    threads: Count = 0
    batch_snippets: Positive = 200_000
