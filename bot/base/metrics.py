"""Figures for Prometheus. They are served only if the host sets a port."""

import aiohttp
from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)

TABLES = Gauge("kawa_tables", "Open tables")
ACKNOWLEDGEMENT = Histogram("kawa_acknowledgement_seconds", "From an interaction to its answer", buckets=_SECONDS)
PANEL = Histogram("kawa_panel_seconds", "Answering a press with a panel's text", buckets=_SECONDS)
LOOP_LAG = Histogram("kawa_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS)
RESPONSES = Counter("kawa_discord_responses", "Discord's answers, by HTTP status", ["status"])


def response_counter() -> aiohttp.TraceConfig:
    """discord.py retries a 429 inside the call, so only the HTTP client sees it."""

    async def count(session: aiohttp.ClientSession, context: object, end: aiohttp.TraceRequestEndParams) -> None:
        RESPONSES.labels(end.response.status).inc()

    RESPONSES.labels(429)
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(count)
    return trace
