"""Builds the C library and the images around it, and loads them."""
