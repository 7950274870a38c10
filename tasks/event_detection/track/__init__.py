"""The ledger of events: what any detector finds becomes ids, counts and stored tables here."""
