# Only for cimport: see jump_points.pxd.
