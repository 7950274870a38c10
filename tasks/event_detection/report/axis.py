"""The report's time axis."""

from dataclasses import dataclass

from event_detection.windows import DAY, HOUR, SECOND

MINUTE = 60 * SECOND
STEPS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY, 28 * DAY, 364 * DAY)
# A short span gets more steps than it has windows, and a long one at most a year of hours.
FEWEST_STEPS, MOST_STEPS = 750, 9000


@dataclass(frozen=True)
class Axis:
    """Equal steps from `origin`. Times are microseconds."""

    origin: int
    step: int
    steps: int


def axis_over(first: int, last: int, window_size: int) -> Axis:
    length = last - first
    allowed = min(max(length // window_size + 1, FEWEST_STEPS), MOST_STEPS)
    step = next((each for each in STEPS if length // each < allowed), STEPS[-1])
    origin = first // step * step
    return Axis(origin, step, (last - origin) // step + 1)
