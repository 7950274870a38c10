"""What a run leaves for people: timelines, the report and the feed."""
