"""What is said about an event: headline, summary, places and tags."""
