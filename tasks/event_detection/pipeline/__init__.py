"""The stages that the command, the Python API and the DAGs all call: ingest, count, track and publish."""
