# Only for cimport: see rooms.pxd.
