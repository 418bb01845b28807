# Only for cimport: see wave.pxd.
