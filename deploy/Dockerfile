# From the top of the checkout: docker build -f deploy/Dockerfile -t kawa .
FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY engine /src/engine
COPY render /src/render
RUN pip install --no-cache-dir /src && useradd --system kawa && install -d -o kawa /data

USER kawa
WORKDIR /data
VOLUME /data
ENTRYPOINT ["kawa"]
CMD ["run"]
