"""Keeps users' text as text in terminals and spreadsheets."""

import re

# Control codes but tab and line feed, and the marks that override the direction of what follows.
# Python and DuckDB read this pattern alike.
CONTROLS = "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\u202a-\u202e\u2066-\u2069]"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    return re.sub(CONTROLS, "\ufffd", text.replace("\r\n", "\n"))


def spreadsheet_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula."""
    return "'" + text if text.startswith(FORMULA_STARTS) else text
