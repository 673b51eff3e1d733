"""Checks that run on several builds of the library. Each test says which."""
