"""Stored data: the words by which the readers know what the writers made."""

# The key of a PNG's text, which holds a plain maze's shape and ends, or else this note.
PNG_KEY = "mazepath"
ILLUSTRATION = "illustration"
# A title that begins so says that stars are a route.
ROUTE_TITLE = "Route from"
# What stands between floors that are printed side by side.
FLOOR_DIVIDER = " | "
