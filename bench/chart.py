#!/usr/bin/env python3
"""Draw docs/speed.svg from the benchmarks' tables in docs/performance.md, or with --check see that it is current."""

import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
# For each row of the chart: its label, and the heading and the column of its table.
ROWS = [
    ("WebAssembly, precompiled / Wasmtime", "WebAssembly with a linear memory", "Run"),
    ("WebAssembly, whole run / V8", "WebAssembly with a linear memory", "Cold"),
    ("WebAssembly GC, whole run / V8", "WebAssembly with garbage collection", "Cold, beside V8"),
    ("DEX, whole run / OpenJDK", "DEX", "Beside OpenJDK"),
    ("Ark, whole run / Node", "Ark", "Beside Node"),
    ("HSAIL, launch / PoCL", "HSAIL kernels", "Ratio"),
]
TICKS = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5]
LEFT, RIGHT, WIDTH, TOP, STEP = 290, 700, 760, 40, 30


@dataclass(frozen=True)
class Row:
    label: str
    ratios: dict[str, float]
    mean: float


def read_row(page: str, label: str, heading: str, column: str) -> Row:
    """The programs' figures in the last table under a heading, down to their mean."""
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    table = [part for part in section.split("\n\n") if part.startswith("|")][-1]
    header, _, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    end = next(index for index, cells in enumerate(lines) if "mean" in cells[0])
    *ratios, (_, mean) = ((cells[0], float(cells[header.index(column)].strip("*"))) for cells in lines[: end + 1])
    return Row(label, dict(ratios), mean)


def x_of(ratio: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0]), 1)


def draw(rows: list[Row]) -> str:
    bottom = TOP + STEP * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" font-family="sans-serif"'
        ' font-size="13" fill="#222">',
        f'<rect width="{WIDTH}" height="{bottom + 30}" fill="#fff"/>',
        '<text x="10" y="22">Time of seaglass over a peer\'s: a dot for each program, a bar at their geometric mean.'
        " Left of 1 is faster.</text>",
    ]
    for tick in TICKS:
        colour = "#555" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x_of(tick)} {TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(f'<text x="{x_of(tick)}" y="{bottom + 18}" text-anchor="middle">{tick}</text>')
    for index, row in enumerate(rows):
        y, mean = TOP + STEP * index + STEP // 2, row.mean
        parts.append(f'<text x="10" y="{y + 4}">{escape(row.label)}</text>')
        for name, ratio in row.ratios.items():
            dot = f'cx="{x_of(ratio)}" cy="{y}" r="4" fill="#2a9d8f" opacity=".6"'
            parts.append(f"<circle {dot}><title>{escape(name)}: {ratio}</title></circle>")
        parts.append(f'<path d="M{x_of(mean)} {y - 10}v20" stroke="#14453f" stroke-width="3"/>')
        parts.append(f'<text x="{WIDTH - 10}" y="{y + 4}" text-anchor="end" font-weight="bold">{mean:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    page, chart = (DOCS / "performance.md").read_text(), DOCS / "speed.svg"
    drawing = draw([read_row(page, *row) for row in ROWS])
    if sys.argv[1:] != ["--check"]:
        chart.write_text(drawing)
    elif chart.read_text() != drawing:
        sys.exit(f"{chart} is out of date: run {sys.argv[0]}")


if __name__ == "__main__":
    main()
