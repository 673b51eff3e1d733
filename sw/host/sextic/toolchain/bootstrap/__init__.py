"""Installs the tools. It runs before .venv exists, so it uses only the standard library."""
