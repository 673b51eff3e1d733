"""`make docs`: the manual as a searchable site, with references drawn from the sources."""
