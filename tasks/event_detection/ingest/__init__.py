"""Files to snippets: finds inputs, reads each kind of file, and maps its fields."""
