"""One engine for any grid: up to three axes, a table of moves, wrapping and links."""
