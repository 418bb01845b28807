# Only for cimport: see dijkstra.pxd.
