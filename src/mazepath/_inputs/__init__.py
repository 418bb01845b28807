"""Check what users give, once, and convert it to what the kernels read."""
