import subprocess
import sys

import pytest

from tests.streams import START, news_stream, write_jsonl

RUN = """
import sys
from event_detection.cli.main import main
main(sys.argv[1:], standalone_mode=False)
sys.exit("pandas" in sys.modules)
"""


@pytest.mark.parametrize("detector", ["stories", "pairs"])
def test_a_run_does_not_import_pandas(detector, tmp_path):
    tagged = [{"content": f"river levee breach {n} #flood", "timestamp": START + n} for n in range(12)]
    source = write_jsonl(tmp_path, news_stream(hours=12) + tagged)
    arguments = ["run", source, "--store", tmp_path / "store", "--detector", detector]
    done = subprocess.run([sys.executable, "-c", RUN, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
