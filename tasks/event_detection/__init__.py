"""Find events in streams of short timestamped texts."""

__version__ = "0.1.0"
