# Apollo on Airflow with PostgreSQL, Redis and Celery workers. docs/operations.md explains it.
#
#   apollo airflow env --inbox FOLDER    writes .env, with new secrets
#   docker compose up --detach
name: apollo

x-airflow: &airflow
  build:
    context: .
    args:
      UID: ${APOLLO_UID:?run apollo airflow env}
      GID: ${APOLLO_GID:?run apollo airflow env}
  init: true
  restart: unless-stopped
  logging: &logging
    driver: local
  environment: &environment
    APOLLO_STORE: ${APOLLO_STORE:?run apollo airflow env}
    APOLLO_INBOX: ${APOLLO_INBOX:?run apollo airflow env}
    APOLLO_CONFIG: ${APOLLO_CONFIG:-}
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__LOAD_EXAMPLES: "false"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run apollo airflow env}
    AIRFLOW__API__BASE_URL: http://127.0.0.1:${APOLLO_PORT:-8080}
    AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?run apollo airflow env}
    AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run apollo airflow env}
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${POSTGRES_PASSWORD}@postgres:5432/airflow
    AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD}@redis:6379/0
    # Each task uses all cores. To do more at once, add workers.
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "2"
    # Mapped tasks may queue for long behind each other, which Airflow would take for a fault after ten minutes.
    AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT: "3600"
    AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "600"
    AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT: "60"
  # The API server reads task logs from here, so no service needs a log server.
  volumes:
    - logs:/opt/airflow/logs
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-health: &health
  interval: 60s
  timeout: 50s
  retries: 5
  start_period: 180s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run apollo airflow env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first creates the database listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, airflow]
      interval: 5s
      retries: 24

  redis:
    image: redis:7.2
    restart: unless-stopped
    logging: *logging
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?run apollo airflow env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - queue:/data
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      retries: 24

  migrate:
    <<: *airflow
    command: [airflow, db, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  api-server:
    <<: *airflow
    # Airflow reads its users' passwords from a file only.
    command:
      - sh
      - -c
      - >-
        (umask 077 && printf '{"admin": "%s"}' "$$ADMIN_PASSWORD"
        > "$$AIRFLOW_HOME/simple_auth_manager_passwords.json.generated") && exec airflow api-server
    environment:
      <<: *environment
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run apollo airflow env}
    ports:
      - 127.0.0.1:${APOLLO_PORT:-8080}:8080
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8080/api/v2/monitor/health').raise_for_status()"]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  # More with: docker compose up --detach --scale worker=4
  worker:
    <<: *airflow
    command: [airflow, celery, worker, --skip-serve-logs]
    deploy:
      replicas: 2
    stop_grace_period: 1m
    # Paths are the same inside and out, so those in the store and in messages hold on the host.
    volumes:
      - logs:/opt/airflow/logs
      - type: bind
        source: ${APOLLO_STORE}
        target: ${APOLLO_STORE}
      - type: bind
        source: ${APOLLO_INBOX}
        target: ${APOLLO_INBOX}
        read_only: true
      - type: bind
        source: ${APOLLO_CONFIG_FOLDER:-./config}
        target: ${APOLLO_CONFIG_FOLDER:-/opt/apollo-config}
        read_only: true
    depends_on:
      api-server:
        condition: service_healthy
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --timeout 20 --destination "celery@$$(hostname)"

volumes:
  database:
  queue:
  logs:
