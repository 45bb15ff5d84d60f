"""Lays text out for a terminal. Only `Text` objects reach rich, so nothing a project wrote is read as markup."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from scorecard.report.view import View
from scorecard.text import counted, printable, without_log_commands

_LEFT_OUT_SHOWN = 50


def text(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style=style)


def heading(title: str, detail: str = "") -> Text:
    return Text.assemble("\n", text(title, "bold"), text(f"  {detail}" if detail else "", "dim"))


def indented(item: RenderableType, by: int = 2) -> RenderableType:
    return Padding(item, (0, 0, 0, by), expand=False)


def columns(rows: Iterable[Sequence[Text]], align: str, header: Sequence[str] = ()) -> RenderableType:
    """`align` has a character a column: `<` and `>` keep their width, `~` wraps to fit."""
    table = Table(box=None, show_header=bool(header), header_style="dim", padding=(0, 2, 0, 0), pad_edge=False)
    for number, kind in enumerate(align):
        justify: Literal["left", "right"] = "right" if kind == ">" else "left"
        table.add_column(header[number] if header else "", justify=justify, no_wrap=kind != "~", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return indented(table)


def function_table(
    figures: Sequence[Sequence[Text]], names: Sequence[tuple[str, str]], header: Sequence[str], view: View
) -> RenderableType:
    """One line a function: its figures, then its symbol and place, which lose their starts if they must."""
    header = [*header, "Function", "Place"]
    room = view.width - 4 - sum(max(map(len, column)) + 2 for column in zip(header, *figures, strict=False))
    symbols, places = (max(map(len, column)) for column in zip(header[-2:], *names, strict=True))
    symbols = min(symbols, max(room - places, room * 2 // 5, 8))
    rows = (
        [*cells, text(_end_of(symbol, symbols)), text(_end_of(place, max(room - symbols, 8)), "cyan")]
        for cells, (symbol, place) in zip(figures, names, strict=True)
    )
    return columns(rows, ">" * (len(header) - 2) + "<<", header)


def left_out(names_by_reason: Mapping[str, Sequence[str]]) -> Iterable[RenderableType]:
    if names_by_reason:
        yield heading("Not scored")
    for reason, names in names_by_reason.items():
        yield indented(text(f"{reason} ({len(names):,})"))
        yield from (indented(text(name, "dim"), 4) for name in names[:_LEFT_OUT_SHOWN])
        if len(names) > _LEFT_OUT_SHOWN:
            yield indented(text(f"and {counted(len(names) - _LEFT_OUT_SHOWN, 'other')}, named in the JSON", "dim"), 4)


def show(parts: Iterable[RenderableType], view: View) -> str:
    page = io.StringIO()
    console = Console(
        file=page,
        width=view.width,
        height=25,
        force_terminal=view.color,
        color_system="standard" if view.color else None,
        no_color=not view.color,
    )
    for part in parts:
        console.print(part)
    lines = without_log_commands(page.getvalue()).removesuffix("\n").split("\n")
    return "".join(line.rstrip(" ") + "\n" for line in lines)


def _end_of(name: str, width: int) -> str:
    return name if len(name) <= width else "…" + name[-(width - 1) :]
