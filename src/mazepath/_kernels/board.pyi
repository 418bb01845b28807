# Only for cimport: see board.pxd.
