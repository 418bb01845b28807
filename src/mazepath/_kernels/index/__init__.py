"""The index of a prepared map: see tables.pxd."""
