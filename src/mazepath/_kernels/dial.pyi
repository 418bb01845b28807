# Only for cimport: see dial.pxd.
