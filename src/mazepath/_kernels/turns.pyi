# Only for cimport: see turns.pxd.
