"""The most that an input may hold, set well above real posts. docs/input.md states them."""

MB = 1 << 20

TEXT_BYTES = 1 * MB
RECORD_BYTES = 16 * MB
NESTING = 200
COLUMNS = 2000
# Fields past this many are kept, but get no column of their own.
FIELDS = 1000
# A sheet is read whole, as a rectangle that includes its empty cells.
SHEET_CELLS = 50_000_000
WORKBOOK_BYTES = 2048 * MB

TEXT_TOO_LONG = f"the text is longer than the limit of {TEXT_BYTES // MB} MB"
RECORD_TOO_LONG = f"it is longer than the limit of {RECORD_BYTES // MB} MB"
TOO_DEEP = f"it is nested more than the limit of {NESTING} levels deep"
