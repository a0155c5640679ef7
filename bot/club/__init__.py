"""Ranks, honours, tournaments and records, kept for each server."""
