"""The parts of a railroad diagram, as SVG. A track enters each on the left and leaves it on the right, at y = 0."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

INK, FAINT, TRACK, MARKED = "#1c1917", "#57534e", "#a8a29e", "#b45309"
LARGE, SMALL = 13, 10
"""Font sizes."""

_ADVANCE = 0.61
"""The width of a monospaced character, in ems. With it, layout needs no font file."""
_HALF_BOX = 10
_GAP = 8
_BEND = 6


class Figure(NamedTuple):
    """`above` and `below` are how far it reaches from its track."""

    width: int
    above: int
    below: int
    markup: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>' if x or y else self.markup


class Lane(NamedTuple):
    """One of the figures in a stack."""

    figure: Figure
    label: str
    marked: bool


def text(content: str, size: int, colour: str) -> Figure:
    """A line of text, centred on the track."""
    cells = sum([2 if east_asian_width(each) in "WF" else 1 for each in content])
    markup = f'<text y="{size // 3}" font-size="{size}" fill="{colour}">{escape(content)}</text>' if content else ""
    return Figure(round(cells * size * _ADVANCE), size // 2, size // 2, markup)


def track(width: int, marked: bool) -> Figure:
    return Figure(width, 5, 5, _line(f"M0 0h{width}", marked) if width else "")


def box(content: str, marked: bool, fill: str, radius: int) -> Figure:
    label = text(content, LARGE, INK)
    width = label.width + 2 * _GAP
    frame = f'<rect y="{-_HALF_BOX}" width="{width}" height="{2 * _HALF_BOX}" rx="{radius}" fill="{fill}"'
    return Figure(width, _HALF_BOX, _HALF_BOX, f"{frame} {_stroke(marked)}/>{label.at(_GAP, 0)}")


def beside(figures: Sequence[Figure]) -> Figure:
    x, markup = 0, []
    for figure in figures:
        markup.append(figure.at(x, 0))
        x += figure.width
    return Figure(x, max([each.above for each in figures]), max([each.below for each in figures]), "".join(markup))


def row(figures: Sequence[Figure], marked: bool) -> Figure:
    """One after another on the same track."""
    link = track(_GAP, marked)
    return beside([part for figure in figures for part in (link, figure)][1:] or [link])


def switch(lanes: Sequence[Lane]) -> Figure:
    """Parallel tracks, of which a path takes one."""
    figures, levels = _stacked(lanes)
    width = figures[0].width + 4 * _BEND
    # The marked track is drawn last, so that it lies on top.
    rails = sorted((lane.marked, _rails(y, width)) for lane, y in zip(lanes, levels, strict=True))
    markup = [_line(steps, marked) for marked, steps in rails]
    markup += [figure.at(2 * _BEND, y) for figure, y in zip(figures, levels, strict=True)]
    return Figure(width, figures[0].above, levels[-1] + figures[-1].below, "".join(markup))


def yard(lanes: Sequence[Lane], title: str, marked: bool) -> Figure:
    """A dashed frame around tracks that a path takes all of."""
    figures, levels = _stacked(lanes)
    heading = text(title, SMALL, FAINT)
    width = max(figures[0].width, heading.width) + 2 * _GAP
    above, below = figures[0].above + 2 * SMALL, levels[-1] + figures[-1].below + _GAP
    markup = [
        f'<rect y="{-above}" width="{width}" height="{above + below}" rx="6" fill="none" stroke-dasharray="4 3" '
        f"{_stroke(marked)}/>",
        heading.at(_GAP, SMALL - above),
        *[figure.at(_GAP, y) for figure, y in zip(figures, levels, strict=True)],
    ]
    return Figure(width, above, below, "".join(markup))


def _stacked(lanes: Sequence[Lane]) -> tuple[list[Figure], list[int]]:
    """The lanes' figures, labelled and equally wide, and the level of each one's track."""
    labels = [text(lane.label, SMALL, FAINT) for lane in lanes]
    indent = max([label.width + _GAP // 2 if label.width else 0 for label in labels])
    width = indent + max([lane.figure.width for lane in lanes])
    figures: list[Figure] = []
    levels: list[int] = []
    for (figure, _, marked), label in zip(lanes, labels, strict=True):
        end = indent + figure.width
        markup = [label.at(0, 3 - SMALL), track(indent, marked).markup, figure.at(indent, 0)]
        markup.append(track(width - end, marked).at(end, 0))
        above = max(figure.above, SMALL + 2 if label.width else 0)
        levels.append(levels[-1] + max(figures[-1].below + above + _GAP // 2, 2 * _BEND) if figures else 0)
        figures.append(Figure(width, above, figure.below, "".join(markup)))
    return figures, levels


def _rails(y: int, width: int) -> str:
    """The path data that leads from both ends of a switch to the lane at level `y`."""
    if not y:
        return f"M0 0h{2 * _BEND}M{width} 0h{-2 * _BEND}"
    ends = (0, _BEND), (width, -_BEND)
    return "".join(f"M{x} 0q{bend} 0 {bend} {_BEND}V{y - _BEND}q0 {_BEND} {bend} {_BEND}" for x, bend in ends)


def _line(steps: str, marked: bool) -> str:
    return f'<path d="{steps}" fill="none" {_stroke(marked)}/>'


def _stroke(marked: bool) -> str:
    return f'stroke="{MARKED}" stroke-width="2"' if marked else f'stroke="{TRACK}"'
