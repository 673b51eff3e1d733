"""Lint and coverage."""
