"""XML as nested calls."""

from xml.etree.ElementTree import Element, indent, tostring

from sextic.ip.block import NOTICE


def element(tag: str, *content: Element | str | int, **attributes: str) -> Element:
    node = Element(tag, attributes)
    for item in content:
        if isinstance(item, Element):
            node.append(item)
        else:
            node.text = str(item)
    return node


def document(root: Element) -> str:
    indent(root)
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {NOTICE} -->'
    return f"{head}\n{tostring(root, encoding='unicode')}\n"
