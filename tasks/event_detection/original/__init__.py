"""The interface of the original Apollo tool, as thin fronts on the one engine."""
