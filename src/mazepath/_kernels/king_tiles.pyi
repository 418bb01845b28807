# Only for cimport: see king_tiles.pxd.
