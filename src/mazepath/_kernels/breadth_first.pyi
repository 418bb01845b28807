# Only for cimport: see breadth_first.pxd.
