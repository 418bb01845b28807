"""Draw docs/speed.svg from the first table in docs/performance.md: python -m benchmarks.chart"""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
WIDTH, LEFT, BAR, TOP = 640, 110, 26, 34

table = (DOCS / "performance.md").read_text(encoding="utf-8").split("\n### ")[1]
rows = re.findall(r"^\| (\w+) \| ([^|]+) \|[^|]+\|[^|]+\| ([\d.]+)x \|", table, re.MULTILINE)
scale = (WIDTH - LEFT - 130) / max(float(ratio) for *_, ratio in rows)
lines = [
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{TOP + BAR * len(rows) + 8}" '
    'font-family="sans-serif" font-size="14" fill="#282c34">',
    '<rect width="100%" height="100%" fill="white"/>',
    '<text x="10" y="21" font-weight="bold">shortest_path on 2049 x 2049: '
    "times faster than the fastest peer</text>",
]
for number, (family, seconds, ratio) in enumerate(rows):
    y, length = TOP + BAR * number, round(float(ratio) * scale)
    lines += [
        f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{family}</text>',
        f'<rect x="{LEFT}" y="{y}" width="{length}" height="{BAR - 6}" fill="#e62878"/>',
        f'<text x="{LEFT + length + 6}" y="{y + 15}">{ratio}x ({seconds})</text>',
    ]
(DOCS / "speed.svg").write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")
