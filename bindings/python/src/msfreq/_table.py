"""Showing columns as text, as HTML and as a data frame."""

import html
import math
from collections.abc import Iterable, Mapping
from typing import Any

Row = dict[str, Any]
Columns = Mapping[str, Any]

_MOST_ROWS_SHOWN = 100


def columns_of(rows: Iterable[Row]) -> dict[str, list[Any]]:
    """Every key of any row becomes a column. What a row lacks is None."""
    rows = list(rows)
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def data_frame(columns: Columns, backend: Any) -> Any:
    import narwhals as nw

    def one_type(values: Any) -> Any:
        has_reals = isinstance(values, list) and any(isinstance(each, float) for each in values)
        return [each if each is None else float(each) for each in values] if has_reals else values

    typed = {name: one_type(values) for name, values in columns.items()}
    return nw.from_dict(typed, backend=backend).to_native()


def cell(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.5g}"
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(value))


def _cells(columns: Columns) -> list[tuple[bool, list[str]]]:
    """For each column that holds anything: whether it is text, and its heading and cells."""
    shown = []
    for name, values in columns.items():
        is_long = len(values) > _MOST_ROWS_SHOWN
        kept = [*values[:10], *values[-10:]] if is_long else values
        cells = [cell(value) for value in kept]
        if is_long:
            cells.insert(10, "...")
        if any(value is not None for value in kept):
            shown.append((any(isinstance(value, str) for value in kept), [cell(name), *cells]))
    return shown


def as_text(preamble: str, columns: Columns) -> str:
    padded = []
    for is_text, cells in _cells(columns):
        width = max(map(len, cells))
        padded.append([each.ljust(width) if is_text else each.rjust(width) for each in cells])
    table = "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))
    return f"{preamble}\n\n{table}".strip("\n")


def _escaped(text: str) -> str:
    # A notebook would typeset what lies between two dollar signs of one element.
    return html.escape(text).replace("$", "<span>$</span>").replace("\n", "<br>")


def as_html(preamble: str, columns: Columns) -> str:
    tagged = []
    for is_text, (heading, *cells) in _cells(columns):
        style = f' style="text-align: {"left" if is_text else "right"}"'
        body = (f"<td{style}>{_escaped(each)}</td>" for each in cells)
        tagged.append([f"<th{style}>{_escaped(heading)}</th>", *body])
    rows = [f"<tr>{''.join(row)}</tr>" for row in zip(*tagged, strict=True)]
    table = f"<table><thead>{''.join(rows[:1])}</thead><tbody>{''.join(rows[1:])}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{_escaped(preamble)}</p>{table}</div>'
