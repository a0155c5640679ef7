# From the top of the checkout: docker build -f deploy/Dockerfile -t kawa .
FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY engine /src/engine
COPY render /src/render
RUN python -m venv /opt/kawa && /opt/kawa/bin/pip install --no-cache-dir /src \
    && useradd --system --uid 999 kawa && install -d -o kawa /data

# There is no VOLUME line: it would make a volume with no name, which is lost with the container.
ENV PATH=/opt/kawa/bin:$PATH KAWA_REQUIRE_VOLUME=1
USER kawa
WORKDIR /data
ENTRYPOINT ["kawa"]
CMD ["run"]
