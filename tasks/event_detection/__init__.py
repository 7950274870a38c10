"""Find events in streams of short timestamped texts."""
