# Only for cimport: see small_detours.pxd.
