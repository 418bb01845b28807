# Only for cimport: see depth_first.pxd.
