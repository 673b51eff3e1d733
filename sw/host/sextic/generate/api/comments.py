"""The tags of the /** comments */ above declarations."""

from collections.abc import Iterable

from pycparser import c_ast

from sextic.generate.api.sources import Headers
from sextic.generate.api.syntax import is_function, parameters

Tags = dict[str, list[str]]  # the words after each, as in {"secrecy": ["public"]}

_PUNCTUATION = str.maketrans(dict.fromkeys("*/`.,:;()", " "))


def tags_of(declarations: Iterable[c_ast.Node], headers: Headers) -> dict[str, Tags]:
    """By name. A comment also covers the functions right below it that have the same parameters."""
    found: dict[str, Tags] = {}
    takers: dict[tuple[str, int], list[str]] = {}  # the parameters that each comment is about
    for node in declarations:
        lines = headers[node.coord.file].splitlines()[: node.coord.line]
        start = _comment_start(lines)
        names = [p.name for p in parameters(node)] if is_function(node) else [node.name]
        if start is None or takers.setdefault((node.coord.file, start), names) != names:
            found[node.name] = {}
        else:
            found[node.name] = _tags(" ".join(lines[start:]).partition("*/")[0])
    return found


def _comment_start(lines: list[str]) -> int | None:
    """Within the last paragraph."""
    for index in reversed(range(len(lines))):
        if lines[index].startswith("/**"):
            return index
        if not lines[index]:
            break
    return None


def _tags(comment: str) -> Tags:
    tags: Tags = {}
    for section in comment.translate(_PUNCTUATION).split(" @")[1:]:
        tag, *words = section.split()
        tags.setdefault(tag, []).extend(words)
    return tags
