"""Host tools of Sextic: bilinear pairings for small ARM devices.

The `sextic` command is the stable interface: its commands, options, JSON keys and exit statuses,
and the formats of the files that it stores. Every module here is private to it, and may change in
any release. That includes `sextic.protocols`: a program that imports it should pin the version.
"""
