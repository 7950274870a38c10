"""Times whole processes in turn, so that both sides of a ratio meet the same machine."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

APOLLO = str(Path(sys.executable).with_name("apollo"))

# A child's peak memory starts from its parent's, so a small process stands between.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
megabyte = 2**20 if sys.platform == "darwin" else 2**10
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte)
sys.exit(code)
"""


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
    done = subprocess.run([sys.executable, "-S", "-c", STOPWATCH, *map(str, command)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return Timing(*map(float, done.stdout.split()))


def compare(
    label: str,
    ours: Sequence[object],
    baseline: Sequence[object],
    baseline_label: str,
    repeats: int = 3,
    before: Callable[[], object] = lambda: None,
    baselines_around: int = 0,
) -> float:
    """Print and return the ratio of the median times. `before` runs, untimed, ahead of each repeat.

    One short baseline is too noisy a measure for one long run, so that can have `baselines_around` on either side.
    """
    runs, baselines = [], []
    for _ in range(repeats):
        before()
        baselines += [time_process(baseline) for _ in range(baselines_around)]
        runs.append(time_process(ours))
        baselines += [time_process(baseline) for _ in range(baselines_around or 1)]
    seconds, baseline_seconds = (statistics.median(each.seconds for each in side) for side in (runs, baselines))
    peak = max(each.peak_mb for each in runs)
    ratio = seconds / baseline_seconds
    print(f"{label:<48} {ratio:7.2f} x {baseline_label:<24} {seconds:7.2f} s {peak:6.0f} MB", flush=True)
    return ratio
