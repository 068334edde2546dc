"""Drawing a view on matplotlib axes."""

import re
from typing import Any

import numpy as np

from ._view import Series, View, is_value_label

# The command's colours and dashes, so that a model looks the same in both.
_INKS: list[tuple[str, tuple[float, ...]]] = [
    ("#009e73", (4.6, 1.5, 1, 1.5)),
    ("#0072b2", (3.8, 1.9)),
    ("#cc79a7", (1, 1.3)),
    ("#e69f00", (7.7, 1.9)),
    ("#d55e00", ()),
    ("#56b4e9", (1.9, 1.9)),
    ("#555555", (4.6, 1.5, 1, 1.5, 1, 1.5)),
    ("#882255", (1, 3)),
    ("#332288", (7.7, 1.5, 2.3, 1.5)),
    ("#117733", (12, 1.2)),
]
_STYLES: dict[str, dict[str, Any]] = {
    "raw": {"linestyle": "", "marker": "o", "markersize": 2.4, "markeredgewidth": 0},
    "steps": {"linestyle": "", "marker": "o", "markersize": 5, "markeredgewidth": 0},
    "estimate": {"linestyle": "", "marker": "o", "markersize": 3.4, "zorder": 2.1},
    "curve": {"linewidth": 1.3},
    "guide": {"linewidth": 0.6},
}


def _typeset(text: str) -> str:
    return re.sub(r"([_^])\{([^}]*)\}", r"$\1{\\mathrm{\2}}$", text)


def _literal(text: str) -> str:
    """matplotlib takes $...$ for mathematics, and hides a label that starts with an underscore."""
    return re.sub("^_", " _", text.replace("$", r"\$"))


def _is_line(series: Series) -> bool:
    return series.style in ("curve", "guide")


def _own_look(series: Series) -> dict[str, Any]:
    look: dict[str, Any] = {"label": _typeset(series.name), "color": "black"}
    if series.style == "curve":
        look["color"], dashes = _INKS[series.colour % len(_INKS)]
        look["linestyle"] = (0, dashes) if dashes else "-"
    elif series.style in ("raw", "steps"):
        look["color"] = "#aaaaaa"
    return look


def _draw_series(ax: Any, series: Series, look: dict[str, Any], limit: float, scales: bool) -> Any:
    limits, were_empty = ax.dataLim.frozen(), ax.ignore_existing_data_limits
    (line,) = ax.plot(series.x, series.y, **_STYLES[series.style] | look)
    known = ~np.isnan(series.low)
    interval = series.x[known], series.low[known], series.high[known]
    if known.any() and _is_line(series):
        ax.fill_between(*interval, color=line.get_color(), alpha=0.2, linewidth=0)
    elif known.any():
        ax.vlines(*interval, color=line.get_color(), linewidth=0.6)
    # A model that plunges, or a wide interval, must not squeeze the data into a corner.
    ax.dataLim, ax.ignore_existing_data_limits = limits, were_empty
    if scales:
        y = np.clip(series.y, -limit, limit) if limit else series.y
        ax.update_datalim(np.column_stack([series.x, y]))
    return line


def _label_axes(ax: Any, view: View, column: str | None) -> None:
    for axis, label in ((ax.xaxis, view.x_label), (ax.yaxis, view.y_label)):
        if not axis.get_label_text():
            named = column and is_value_label(label)
            axis.set_label_text(_literal(column or "") if named else _typeset(label))


def draw(view: View, ax: Any, column: str | None, label: str | None, style: dict[str, Any]) -> Any:
    """With a `label`, all the series share one colour and one entry in the legend."""
    try:
        from matplotlib import cbook, lines
    except ImportError as missing:
        raise ImportError("plots need matplotlib: pip install matplotlib") from missing
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    style = cbook.normalize_kwargs(style, lines.Line2D)
    if not ax.has_data():
        ax.set(xscale=view.x_scale, yscale=view.y_scale)
    has_points = any(not _is_line(each) and len(each.x) > 1 for each in view.series)
    named = next((each for each in view.series if each.style != "raw"), None)
    for series in view.series:
        look = _own_look(series)
        if label is not None:
            look = {"label": _literal(label)} if series is named else {}
            look |= {"alpha": 0.35} if series.style in ("raw", "steps") else {}
        scales = not (has_points and _is_line(series))
        line = _draw_series(ax, series, look | style, view.y_limit, scales)
        if label is not None:
            style.setdefault("color", line.get_color())
    ax.autoscale_view()
    _label_axes(ax, view, column)
    ax.legend(frameon=False, fontsize="small" if len(view.series) < 7 else "x-small")
    return ax
