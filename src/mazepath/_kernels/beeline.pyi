# Only for cimport: see beeline.pxd.
