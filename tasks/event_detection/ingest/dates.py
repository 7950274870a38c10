"""Reads the times whose meaning depends on the rest of their file."""

from event_detection.database import Database


def read_written_times(db: Database, date_order: str, sheets: list[int]) -> dict[int, str]:
    """Leave the table `written_times`, and return an error for each source whose order of day and month is unclear."""
    if not db.rows("ingest/has_written_times")[0][0]:
        db.create("written_times", "ingest/no_written_times")
        return {}
    db.create("time_parts", "ingest/time_parts")
    db.create("day_parts", "ingest/day_parts")
    orders, errors = {}, {}
    cure = "Add --date-order day-first or --date-order month-first."
    for source_no, day_first, month_first, unclear in db.rows("ingest/date_orders"):
        orders[source_no] = date_order if date_order != "auto" else "month-first" if month_first else "day-first"
        if date_order != "auto":
            against = {"day-first": not day_first and month_first, "month-first": not month_first and day_first}
            if against.get(date_order):
                errors[source_no] = f"{against[date_order]}, which is not {date_order}. Change --date-order."
        elif day_first and month_first:
            errors[source_no] = f"{day_first} with the day first, but {month_first} with the month first. {cure}"
        elif unclear and not (day_first or month_first):
            errors[source_no] = f"{unclear}, and no date in the file tells the order of day and month. {cure}"
    db.create("days", "ingest/days", source_nos=list(orders), orders=list(orders.values()))
    db.create("clocks", "ingest/clocks")
    db.create("written_times", "ingest/written_times", sheets=sheets)
    # Their names are common ones, and other queries share this connection.
    db.connection.execute("DROP TABLE time_parts; DROP TABLE day_parts; DROP TABLE days; DROP TABLE clocks")
    return errors
