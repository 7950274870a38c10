"""Fills an inbox, and takes a run's steps as a DAG would."""

import json
import os
import time

from event_detection.pipeline.scheduled import Request, steps


def drop(path, content, age=3600):
    """A file that was finished `age` seconds ago."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else "".join(json.dumps(record) + "\n" for record in content)
    path.write_text(text, encoding="utf-8")
    os.utime(path, (time.time() - age,) * 2)
    return path


def take_steps(request=None):
    with steps(request or Request()) as run:
        for share in run.scan():
            run.ingest(*share)
        for batches in run.plan():
            run.count(batches)
        run.track()
        return run.publish()
