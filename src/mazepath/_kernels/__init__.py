"""The compiled kernels, in layers: base, grid, search, and a folder for each kind of question."""
