"""The geoparser: finds place names in texts, resolves them with a gazetteer, and puts events on the map."""
