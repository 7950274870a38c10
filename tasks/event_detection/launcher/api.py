"""The few calls of Airflow's REST API that starting it takes."""

from typing import Any

import httpx

DAG_IDS = ("apollo_hourly", "apollo_daily", "apollo_backfill")


class Api:
    def __init__(self, url: str, user: str, password: str) -> None:
        # Without `trust_env`, no proxy is handed the password.
        self._client = httpx.Client(base_url=url, headers={"Connection": "close"}, timeout=120, trust_env=False)
        self._log_in = {"username": user, "password": password}

    def call(self, method: str, path: str, **options: Any) -> Any:
        if "Authorization" not in self._client.headers:
            token = self._send("POST", "auth/token", json=self._log_in)["access_token"]
            self._client.headers["Authorization"] = f"Bearer {token}"
        return self._send(method, f"api/v2/{path}", **options)

    def is_ready(self) -> bool:
        """Whether the scheduler is alive and knows our DAGs."""
        try:
            if self._send("GET", "api/v2/monitor/health")["scheduler"]["status"] != "healthy":
                return False
            return set(DAG_IDS) <= {dag["dag_id"] for dag in self.call("GET", "dags")["dags"]}
        except httpx.HTTPError:
            return False

    def set_paused(self, dag_id: str, is_paused: bool) -> None:
        self.call("PATCH", f"dags/{dag_id}", json={"is_paused": is_paused})

    def _send(self, method: str, path: str, **options: Any) -> Any:
        return self._client.request(method, path, **options).raise_for_status().json()
