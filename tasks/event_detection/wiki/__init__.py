"""What Wikipedia knows about phrases: which are titles, and how often each is a link."""
