"""Tells the user which records were left out."""

import logging

from event_detection.database import Database

log = logging.getLogger(__name__)


def log_rejects(db: Database) -> int:
    """Names the first few of the last reading's rejects, and returns how many there are."""
    rejects = db.rows("ingest/first_rejects")
    for file, position, reason, _ in rejects:
        log.warning("Rejected %s, record %s: %s", file, position, reason)
    total = int(rejects[0][3]) if rejects else 0
    if total > len(rejects):
        log.warning("%s more records were rejected.", f"{total - len(rejects):,}")
    return total
