# Only for cimport: see shortest.pxd.
