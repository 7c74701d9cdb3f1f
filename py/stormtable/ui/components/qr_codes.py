"""A link as a QR code."""

from functools import lru_cache
from itertools import groupby

from segno.encoder import encode

from stormtable.ui.markup import Markup, escape

_QUIET_ZONE = 4


@lru_cache(maxsize=32)
def qr_code(link: str, label: str = "The QR code") -> Markup:
    # A key, or compressed data, is noise already, so no mask is better than another.
    matrix = encode(link, error="L", micro=False, mask=2).matrix
    path = []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row):
            width = len(list(run))
            if dark:
                path.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    size = len(matrix) + 2 * _QUIET_ZONE
    return Markup(
        f'<svg class="qr" viewBox="0 0 {size} {size}" role="img" aria-label="{escape(label)}" '
        f'shape-rendering="crispEdges"><path d="{"".join(path)}"/></svg>'
    )
