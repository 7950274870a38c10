"""Apollo: word pairs open boxes, and boxes with similar snippets are one event."""
