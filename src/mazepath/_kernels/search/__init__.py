"""Queries, scratch memory, and the engines that routes and fields share."""
