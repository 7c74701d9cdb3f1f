"""Small SVG plots that read on a phone. Colours come from the style sheet, by series number."""

from collections.abc import Mapping, Sequence

from stormtable.ui.markup import Markup, escape

_WIDTH, _HEIGHT = 340, 210
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 330, 10, 172
_STEPS_HEIGHT = 110
_MOST_X_LABELS = 11
PERCENT = {0.0: "0%", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1.0: "100%"}

Series = Mapping[str, Sequence[float]]
Ticks = Mapping[float, str]


def _y(value: float, ticks: Ticks) -> float:
    low, high = min(ticks), max(ticks)
    return round(_BOTTOM - (_BOTTOM - _TOP) * (max(value, low) - low) / (high - low), 1)


def _figure(
    title: str, x_title: str, xs: Mapping[float, object], ticks: Ticks, marks: str, legend: str
) -> Markup:
    grid = "".join(
        f'<path class="grid" d="M{_LEFT} {_y(value, ticks)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 5}" y="{_y(value, ticks) + 4}" text-anchor="end">{escape(label)}</text>'
        for value, label in ticks.items()
    )
    every = -(-len(xs) // _MOST_X_LABELS)
    labels = "".join(
        f'<text x="{x}" y="{_BOTTOM + 16}" text-anchor="middle">{escape(label)}</text>'
        for x, label in list(xs.items())[::every]
    )
    middle = (_LEFT + _RIGHT) // 2
    return Markup(
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="{escape(title)}. The numbers follow.">{grid}{labels}{marks}'
        f'<text x="{middle}" y="{_HEIGHT - 4}" text-anchor="middle">{escape(x_title)}</text></svg>'
        f'<p class="legend">{legend}</p>'
    )


def _key(mark: str, name: str) -> str:
    return f'<span><svg viewBox="0 0 30 10" aria-hidden="true">{mark}</svg>{escape(name)}</span> '


def lines(title: str, x_title: str, xs: Sequence[object], series: Series, ticks: Ticks) -> Markup:
    """Each line has its own dashes as well as its own colour. Equal series share one line."""
    names: dict[tuple[float, ...], list[str]] = {}
    for name, row in series.items():
        names.setdefault(tuple(row), []).append(name)
    series = {", ".join(sharing): row for row, sharing in names.items()}
    places = [round(_LEFT + (_RIGHT - _LEFT) * at / (len(xs) - 1), 1) for at in range(len(xs))]
    marks = legend = ""
    for number, (name, values) in enumerate(series.items(), 1):
        points = " ".join(f"{x},{_y(v, ticks)}" for x, v in zip(places, values, strict=True))
        marks += f'<polyline class="line s{number}" points="{points}"/>'
        legend += _key(f'<path class="line s{number}" d="M0 5H30"/>', name)
    return _figure(title, x_title, dict(zip(places, xs, strict=True)), ticks, marks, legend)


def bars(title: str, x_title: str, xs: Sequence[object], series: Series, ticks: Ticks) -> Markup:
    """In each group, the bars stand in the order of the legend."""
    room = (_RIGHT - _LEFT) / len(xs)
    width = round(room * 0.7 / len(series), 1)
    places = [round(_LEFT + room * (at + 0.5), 1) for at in range(len(xs))]
    marks = legend = ""
    for number, (name, values) in enumerate(series.items()):
        style = f"column s{2 * number + 1}"
        for x, value in zip(places, values, strict=True):
            left, top = x - room * 0.35 + width * number, _y(value, ticks)
            outline = f"M{left:.1f} {_BOTTOM}V{top}h{width - 1:.1f}V{_BOTTOM}z"
            marks += f'<path class="{style}" d="{outline}"/>'
        legend += _key(f'<path class="{style}" d="M8 0h20v10H8z"/>', name)
    return _figure(title, x_title, dict(zip(places, xs, strict=True)), ticks, marks, legend)


def steps(title: str, values: Sequence[int], marks: Mapping[int, str]) -> Markup:
    """A low plot of a count that jumps. `marks` are labels, by the value at which each begins."""
    top, floor, left = max(1, *values), _STEPS_HEIGHT - 22, 28

    def x(at: int) -> int:
        return left + (_RIGHT - left) * at // len(values)

    def y(value: int) -> int:
        return floor - (floor - _TOP) * value // top

    line = "".join(f"V{y(value)}H{x(at)}" for at, value in enumerate(values, 1))
    grid = "".join(
        f'<path class="grid" d="M{left} {y(value)}H{_RIGHT}"/>'
        f'<text x="{left - 5}" y="{y(value) + 4}" text-anchor="end">{value}</text>'
        for value in sorted({0, top // 2, top})
    )
    labels, free = "", 0
    for at, label in marks.items():
        if free <= x(at) <= _WIDTH - 7 * len(label):
            free = x(at) + 7 * len(label) + 12
            labels += f'<path class="grid" d="M{x(at)} {_TOP}V{floor + 4}"/>'
            labels += f'<text x="{x(at)}" y="{floor + 17}">{escape(label)}</text>'
    return Markup(
        f'<svg class="plot" viewBox="0 0 {_WIDTH} {_STEPS_HEIGHT}" role="img" '
        f'aria-label="{escape(title)}. It is highest at {max(values)}, and ends at {values[-1]}.">'
        f'<path class="under" d="M{left} {floor}{line}V{floor}z"/>{grid}{labels}'
        f'<path class="line" d="M{left} {y(values[0])}{line}"/></svg>'
    )
