"""The README's bar chart. It has a background of its own, so it reads on any page."""

from html import escape

WIDTH, LABELS, VALUES, TOP, ROW = 740, 190, 155, 68, 30

STYLE = """
text { font: 14px system-ui, -apple-system, "Segoe UI", Arial, sans-serif; fill: #1f2328 }
.card { fill: #ffffff; stroke: #d1d9e0 }
.title { font-size: 17px; font-weight: 600 }
.note { font-size: 12px; fill: #59636e }
.strong { font-weight: 600 }
.ours { fill: #0969da }
.peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .card { fill: #0d1117; stroke: #3d444d }
  .note { fill: #9198a1 }
  .ours { fill: #4493f8 }
  .peer { fill: #6e7681 }
}
"""


def draw(title, note, bars):
    """Each bar is a label, a rate, and whether it is ours."""
    bars = sorted(bars, key=lambda bar: -bar[1])
    best_peer = max((rate for _, rate, ours in bars if not ours), default=None)
    height = TOP + ROW * len(bars) + 12
    summary = "; ".join(f"{label}: {rate:,.0f}" for label, rate, _ in bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{escape(title)}</title><desc>{escape(summary)}</desc><style>{STYLE}</style>",
        f'<rect class="card" x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1}" rx="6"/>',
        f'<text class="title" x="20" y="30">{escape(title)}</text>',
        f'<text class="note" x="20" y="50">{escape(note)}</text>',
    ]
    for number, (label, rate, ours) in enumerate(bars):
        top, length = TOP + ROW * number, (WIDTH - LABELS - VALUES) * rate / bars[0][1]
        text = f'<text class="{"strong" if ours else ""}" y="{top + 15}"'
        times = f" ({rate / best_peer:.1f}&#215;)" if ours and best_peer else ""
        parts += [
            f'{text} x="{LABELS - 10}" text-anchor="end">{escape(label)}</text>',
            f'<rect class="{"ours" if ours else "peer"}" x="{LABELS}" y="{top}"'
            f' width="{length:.1f}" height="20" rx="2"/>',
            f'{text} x="{LABELS + length + 8:.1f}">{rate:,.0f}{times}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
