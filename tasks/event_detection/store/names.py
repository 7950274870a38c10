"""What a store's folder holds."""

MANIFEST = "store.json"
DATA = "data"
DATABASE = "events.duckdb"
TIMELINES = "timelines"
REPORT = "report.html"
FEED = "feed.atom"
# What workers have counted for `track`.
COUNTS = "counts"
LEXICON = "wiki"
