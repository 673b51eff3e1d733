"""A tree of calls as a flame graph: an SVG file with no script in it."""

import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from sextic.cli.terminal import visible
from sextic.machine.profiler import Call

_WIDTH, _MARGIN, _ROW, _HEADING = 1200, 10, 18, 34  # in pixels
_LETTER = 7.3  # the width of one, in the font below
_NARROWEST = 0.2


def flame_graph(tree: Call, title: str) -> bytes:
    """A box is as wide as its cycles. Its callees stand on it, the dearest on the left."""
    scale = (_WIDTH - 2 * _MARGIN) / tree.cycles
    boxes = list(_boxes(tree, _MARGIN, 1, scale))
    height = _HEADING + _ROW * max(depth for _, _, depth in boxes) + _MARGIN
    svg = ElementTree.Element("svg", {"font-family": "monospace", "font-size": "12"})
    svg.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {_WIDTH} {height}"}
    svg.attrib |= {"width": str(_WIDTH), "height": str(height)}
    _add(svg, "rect", width=_WIDTH, height=height, fill="white")
    _add(svg, "text", _text(title), x=_MARGIN, y=_HEADING - 14)
    for call, x, depth in boxes:
        y, width, name = height - _MARGIN - _ROW * depth, call.cycles * scale, _text(call.name)
        box = _add(svg, "g")
        _add(box, "title", f"{name}: {call.cycles:,} cycles, {call.cycles / tree.cycles:.1%}")
        edge = {"stroke": "white", "stroke-width": f"{min(1, width / 4):.2f}"}
        _add(box, "rect", None, x=x, y=y, width=width, height=_ROW, fill=_colour(name), **edge)
        if (room := int((width - 6) / _LETTER)) >= 4:
            label = name if len(name) <= room else f"{name[: room - 1]}…"
            _add(box, "text", label, x=x + 3, y=y + _ROW - 5)
    ElementTree.indent(svg)
    return bytes(ElementTree.tostring(svg, encoding="utf-8", xml_declaration=True)) + b"\n"


def _boxes(call: Call, x: float, depth: int, scale: float) -> Iterator[tuple[Call, float, int]]:
    yield call, x, depth
    for callee in sorted(call.callees, key=lambda each: (-each.cycles, each.name)):
        if callee.cycles * scale >= _NARROWEST:
            yield from _boxes(callee, x, depth + 1, scale)
        x += callee.cycles * scale


def _add(
    parent: ElementTree.Element, tag: str, text: str | None = None, **attributes: float | str
) -> ElementTree.Element:
    values = {k: v if isinstance(v, str) else f"{round(v, 2):g}" for k, v in attributes.items()}
    element = ElementTree.SubElement(parent, tag, values)
    element.text = text
    return element


def _text(name: str) -> str:
    """XML forbids control codes even when escaped, and these two characters."""
    return visible(name).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def _colour(name: str) -> str:
    """A warm one, the same wherever the function appears."""
    red, green, blue, _ = zlib.crc32(name.encode()).to_bytes(4, "little")
    return f"#{235 + red % 21:02x}{140 + green % 90:02x}{70 + blue % 60:02x}"
