FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY renders renders
COPY rules rules
COPY scenarios scenarios
RUN python -m venv /opt/keryx \
    && /opt/keryx/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home keryx && install -d -o keryx -m 700 /data
COPY --from=build /opt/keryx /opt/keryx
ENV PATH=/opt/keryx/bin:$PATH KERYX_DATABASE=/data/keryx.db
USER keryx
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=2m --timeout=30s --start-period=2m CMD ["keryx", "health"]
ENTRYPOINT ["keryx"]
CMD ["run"]
