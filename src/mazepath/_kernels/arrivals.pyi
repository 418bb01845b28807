# Only for cimport: see arrivals.pxd.
