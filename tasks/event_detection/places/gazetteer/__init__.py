"""The gazetteer: which places there are, and what they are called. Built once, from packages and the user's imports."""
