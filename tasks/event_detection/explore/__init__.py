"""Questions to a store, for the command line and the Python API alike."""
