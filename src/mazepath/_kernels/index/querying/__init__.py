"""Answer queries from an index."""
