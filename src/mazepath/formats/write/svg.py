"""Write SVG files, in units of one cell."""

import base64
from typing import IO

import numpy as np

from mazepath.formats.write.drawing import FLOOR, WALL, Drawing, png_bytes


def write_svg(file: IO[bytes], drawing: Drawing, heatmap: bool) -> None:
    def put(text: str) -> None:
        file.write(text.encode())

    colours = ["#" + bytes(colour).hex() for colour in drawing.colours]
    rows, cols = drawing.maze.shape
    size = f'width="{cols}" height="{rows}"'
    put(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {cols} {rows}" '
        f'width="{cols * drawing.scale}" height="{rows * drawing.scale}">\n'
        f'<rect {size} fill="{colours[FLOOR]}"/>\n'
    )
    if heatmap or drawing.maze.costs is not None:
        fill = drawing.heat_fill() if heatmap else drawing.plain_fill()
        data = base64.b64encode(png_bytes(drawing.background(fill, 1))).decode()
        put(f'<image {size} style="image-rendering:pixelated" ')
        put(f'href="data:image/png;base64,{data}"/>\n')
    put(f'<g stroke="{colours[WALL]}" shape-rendering="crispEdges">\n')
    for number, row in enumerate(drawing.maze.walls):
        runs = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2).tolist()
        if runs:
            put(f'<path d="{"".join(f"M{left} {number}.5H{right}" for left, right in runs)}"/>\n')
    put("</g>\n")
    for corners, colour in drawing.lines():
        points = " ".join(f"{x},{y}" for x, y in corners.tolist())
        put(
            f'<polyline points="{points}" fill="none" stroke="{colours[colour]}" '
            f'stroke-width="{drawing.line_width:g}" stroke-linejoin="round"/>\n'
        )
    for x, y, colour in drawing.ends():
        put(f'<circle cx="{x}" cy="{y}" r="{drawing.radius:g}" fill="{colours[colour]}"/>\n')
    put("</svg>\n")
