"""Fast, exact grid-maze solving: a route, the shortest route, and every route.

A maze is a 2-D array in which 0 is open and anything else is a wall. A cell is (row, col).
"""

import lazy_loader

__version__ = "0.4.0"
# The public names are listed in __init__.pyi, and each loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
