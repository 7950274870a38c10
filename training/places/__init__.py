"""Trains the place-name recogniser: `python -m training.places`."""
