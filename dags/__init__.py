"""Schedules and wiring."""
