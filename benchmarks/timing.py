"""Times whole processes in turn, so that both sides of a ratio meet the same machine."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

APOLLO = str(Path(sys.executable).with_name("apollo"))


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def data_folder() -> Path:
    if "EVENT_DETECTION_DATA" not in os.environ:
        sys.exit("Set EVENT_DETECTION_DATA to the folder of benchmark data (docs/benchmarks.md).")
    return Path(os.environ["EVENT_DETECTION_DATA"]).resolve()


def time_process(command: Sequence[object]) -> Timing:
    started = time.perf_counter()
    process = subprocess.Popen([str(each) for each in command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    messages = process.stderr.read().decode(errors="replace")
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{messages}")
    return Timing(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(
    label: str,
    ours: Sequence[object],
    baseline: Sequence[object],
    baseline_label: str,
    repeats: int = 3,
    before: Callable[[], object] = lambda: None,
) -> float:
    """Print and return the ratio of the median times. `before` runs, untimed, ahead of each repeat."""
    rounds = []
    for _ in range(repeats):
        before()
        rounds.append((time_process(ours), time_process(baseline)))
    seconds, baseline_seconds = (statistics.median(each.seconds for each in side) for side in zip(*rounds, strict=True))
    peak = max(each.peak_mb for each, _ in rounds)
    ratio = seconds / baseline_seconds
    print(f"{label:<48} {ratio:7.2f} x {baseline_label:<24} {seconds:7.2f} s {peak:6.0f} MB", flush=True)
    return ratio
