"""Write SVG files, in units of one cell."""

import base64
from collections.abc import Iterator
from typing import IO

import numpy as np
from numpy.typing import NDArray

from mazepath.formats.write.drawing import Drawing, png_bytes
from mazepath.formats.write.layout import Layout
from mazepath.formats.write.shading import FLOOR, PAGE, WALL

_HEXAGON = "m0 -.5774l.5 .2887v.5774l-.5 .2887l-.5 -.2887v-.5774z"  # from its centre


def write_svg(file: IO[bytes], drawing: Drawing) -> None:
    file.writelines(f"{element}\n".encode() for element in _elements(drawing))


def _elements(drawing: Drawing) -> Iterator[str]:
    colours = ["#" + bytes(colour).hex() for colour in drawing.colours]
    layout, fill, (width, height) = drawing.layout, drawing.fill(), drawing.extent
    size = f'width="{width}" height="{height}"'
    stretch = ' preserveAspectRatio="none"' if drawing.background else ""
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{drawing.size[0]}" height="{drawing.size[1]}"{stretch}>'
    )
    yield f'<rect {size} fill="{colours[PAGE]}"/>'
    is_shaded = fill.max() > WALL
    if drawing.background or (is_shaded and not layout.has_hexagons):
        # Some viewers blur an image that they enlarge, whatever its style asks for.
        ground = drawing.ground(fill, drawing.scale if layout.has_hexagons else drawing.usual_scale)
        yield (
            f'<image {size} preserveAspectRatio="none" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(png_bytes(ground)).decode()}"/>'
        )
    if not drawing.background and layout.has_hexagons:
        yield from _hexagons(layout, fill, colours)
    elif not drawing.background:
        yield from _squares(layout, fill, "none" if is_shaded else colours[FLOOR], colours[WALL])
    for corners, colour, thickness in drawing.lines():
        points = " ".join(f"{x},{y}" for x, y in corners.round(4).tolist())
        yield (
            f'<polyline points="{points}" fill="none" stroke="{colours[colour]}" '
            f'stroke-width="{thickness:g}" stroke-linejoin="round" stroke-linecap="round"/>'
        )
    for x, y, radius, colour in drawing.dots():
        rim = f'stroke="{colours[FLOOR]}" stroke-width="{radius / 6:g}"'
        yield f'<circle cx="{x}" cy="{y}" r="{radius * 11 / 12:g}" fill="{colours[colour]}" {rim}/>'
    yield "</svg>"


def _hexagons(layout: Layout, fill: NDArray[np.uint8], colours: list[str]) -> Iterator[str]:
    for colour in np.unique(fill).tolist():
        centres = layout.centres(np.argwhere(fill == colour)).round(4).tolist()
        path = "".join(f"M{x} {y}{_HEXAGON}" for x, y in centres)
        outline = f'stroke="{colours[PAGE]}" stroke-width=".04"'
        yield f'<path fill="{colours[colour]}" {outline} d="{path}"/>'


def _squares(layout: Layout, fill: NDArray[np.uint8], floor: str, wall: str) -> Iterator[str]:
    _, rows, cols = layout.shape
    for number, walls in enumerate((fill == WALL).reshape(layout.shape)):
        x, y = layout.corner(number)
        yield f'<g transform="translate({x} {y})" stroke="{wall}" shape-rendering="crispEdges">'
        yield f'<rect width="{cols}" height="{rows}" fill="{floor}" stroke="none"/>'
        for row, cells in enumerate(walls):
            runs = np.flatnonzero(np.diff(cells, prepend=False, append=False)).reshape(-1, 2)
            if path := "".join(f"M{left} {row}.5H{right}" for left, right in runs.tolist()):
                yield f'<path d="{path}"/>'
        yield "</g>"
