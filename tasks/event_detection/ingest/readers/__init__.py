"""One reader for each kind of file. Each delivers chunks, and raises `UserError` without the file's name."""
