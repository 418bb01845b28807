# Only for cimport: see lattice.pxd.
