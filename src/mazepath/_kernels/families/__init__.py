"""A folder for each family of searches, with its route, its field and its scratch memory."""
