# Only for cimport: see king_rooms.pxd.
