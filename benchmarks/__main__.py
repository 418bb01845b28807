"""Print tables of ratios to other libraries: python -m benchmarks [SUITE ...]"""

import argparse
import importlib
import os

SUITES = (
    "orthogonal",
    "maps",
    "crossed",
    "prepared",
    "kernels",
    "clearance",
    "rasters",
    "any_grid",
    "robots",
    "every_route",
    "pipelines",
    "datasets",
    "files",
    "scale",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
suites = parser.parse_args().suites or SUITES
if unknown := set(suites) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")
os.environ["OMP_NUM_THREADS"] = "1"
for suite in suites:
    importlib.import_module(f"benchmarks.{suite}").run()
    importlib.import_module("benchmarks.harness").print_dropped()  # not above: it loads NumPy
