import os

from event_detection.database import connect
from event_detection.settings.resources import ResourceSettings


def test_cores_are_left_to_other_threads_only_for_a_while():
    def threads():
        return db.connection.execute("SELECT current_setting('threads')").fetchall()[0][0]

    with connect(ResourceSettings(threads=3)) as db:
        with db.leaving_cores(os.cpu_count()):
            assert threads() == 1
        assert threads() == 3
