# One image for every Airflow service of docker-compose.yml.
FROM python:3.11-slim-bookworm

# Dependencies first, so that a change of code rebuilds in seconds.
COPY requirements.txt /opt/apollo/
RUN pip install --no-cache-dir --requirement /opt/apollo/requirements.txt
COPY . /opt/apollo/
RUN pip install --no-cache-dir "/opt/apollo[celery]"

# The ids of the host's user, who then owns what the workers write to the store.
ARG UID=1000
ARG GID=1000
RUN groupadd --non-unique --gid "$GID" airflow \
    && useradd --non-unique --no-log-init --uid "$UID" --gid "$GID" --home-dir /opt/airflow --create-home airflow \
    && install --directory --owner "$UID" --group "$GID" /opt/airflow/logs

ENV AIRFLOW_HOME=/opt/airflow AIRFLOW__CORE__DAGS_FOLDER=/opt/apollo/dags
USER airflow
WORKDIR /opt/airflow
