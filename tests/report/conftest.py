from tests.report.stores import awkward_store, example_store, merged

__all__ = ["awkward_store", "example_store", "merged"]
