# Only for cimport: see detours.pxd.
