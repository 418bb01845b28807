# Only for cimport: see closest.pxd.
