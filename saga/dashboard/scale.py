"""A linear time axis on which long stretches with no event are cut short."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median_low

LONG = 12
"""A stretch is long if it would hold this many typical attempts."""
NEVER_LONG = 0.05
CUT_WIDTH = 9.0
ALL_CUTS_WIDTH = 45.0
MARGIN = 1.5


@dataclass(frozen=True)
class Cut:
    x: float
    width: float
    seconds: float


class Scale:
    """Places the moments that it was given. Places and widths are percentages."""

    def __init__(self, moments: Iterable[float], attempts: Sequence[float]) -> None:
        times = sorted(set(moments))
        self.start, self.end = times[0], times[-1]
        gaps = [later - earlier for earlier, later in pairwise(times)]
        longest = max(NEVER_LONG, LONG * median_low(attempts or [0]))
        cuts = sum(gap > longest for gap in gaps)
        kept = sum(gap for gap in gaps if gap <= longest)

        room = 100 - 2 * MARGIN
        for_cuts = min(cuts * CUT_WIDTH, ALL_CUTS_WIDTH) if kept else room
        widths = [
            for_cuts / cuts if gap > longest else gap / kept * (room - for_cuts) for gap in gaps
        ]
        self._places = dict(zip(times, accumulate(widths, initial=MARGIN), strict=True))
        self.cuts = [
            Cut(self.x(at), round(width, 2), gap)
            for at, gap, width in zip(times, gaps, widths, strict=False)
            if gap > longest
        ]

    def x(self, at: float) -> float:
        return round(self._places[at], 2)

    def width(self, start: float, end: float) -> float:
        """Wide enough to see, however brief."""
        return round(max(0.7, self._places[end] - self._places[start]), 2)
