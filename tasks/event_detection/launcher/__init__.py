"""Sets up and starts Airflow for our DAGs. Airflow runs in processes of its own, and is never imported."""
