"""Every simple route: listed by backtracking, or counted, ranked and sampled by a sweep."""
