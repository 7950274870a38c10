"""Runs the pipeline in another process that meets a fault."""

import multiprocessing
import os
import resource
import signal
import sys

from event_detection.cli.main import main

# Forking from a server that has the imports done makes each of many runs quick.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    [__name__, "event_detection.cli.run_output", "event_detection.detectors.pairs.detector"]
)


def start(arguments, kill_at_step=None, file_size_limit=None):
    process = PROCESSES.Process(target=_run, args=([str(each) for each in arguments], kill_at_step, file_size_limit))
    process.start()
    return process


def exit_code(process):
    process.join(120)
    return process.exitcode


def _run(arguments, kill_at_step, file_size_limit):
    steps = 0

    def step():
        nonlocal steps
        steps += 1
        if steps == kill_at_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def flush(descriptor, real=os.fsync):
        step()
        real(descriptor)

    # Every file is flushed before it counts, and becomes visible by a rename.
    os.fsync = flush
    sys.addaudithook(lambda event, _: event == "os.rename" and step())
    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if file_size_limit:
        # Python would cache a module cut short, and fail to import it ever after.
        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size_limit, file_size_limit))
    try:
        main(arguments)
    except Exception:
        os._exit(99)
