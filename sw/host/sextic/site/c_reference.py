"""A page for a public header: each comment as prose, under what it describes."""

import re
import textwrap
from collections.abc import Iterator

from sextic.api import api

_SECTION = re.compile(r"/\* -+ (.*?) -+ \*/")
_COMMENT = re.compile(r"^/\*\*?(.*?)\*/\n?", re.S | re.M)
_PROTOTYPE = re.compile(r"^(\w[\w *]*?(\w+)\([^;{]*\));", re.M)
_TAGS = {"return": "Returns", "secrecy": "Secrecy:"}


def page(name: str, header: str) -> str:
    return "\n\n".join([f"# `sextic/{name}`", *_parts(header)]) + "\n"


def _parts(header: str) -> Iterator[str]:
    if opening := _COMMENT.match(header):
        yield _prose(opening[1])
        header = header[opening.end() :]
    public = api().names
    # A paragraph ends at an empty line, unless a struct goes on after it.
    for paragraph in re.split(r"\n\n(?=\S)|\n(?=/\*\*)", header):
        if section := _SECTION.fullmatch(paragraph):
            if not section[1].startswith("Private"):
                yield f"## {_escaped(section[1])}"
            continue
        comment = _COMMENT.search(paragraph)
        prose = _prose(comment[1]) if comment else ""
        code = paragraph[comment.end() :] if comment else paragraph
        if functions := [text for text, name in _PROTOTYPE.findall(code) if name in public]:
            *others, last = (" ".join(text.split()) for text in functions)
            yield from (f"```{{c:function}} {text}\n```" for text in others)
            yield f"```{{c:function}} {last}\n{prose}\n```"
        elif public & set(_defined(code)):
            yield f"{prose}\n\n```c\n{code.strip()}\n```"


def _defined(code: str) -> list[str]:
    """The names that end a declaration, stand in an enum or follow #define."""
    names = re.findall(r"#define (\w+)|(\w+)[;,]$|(\w+) = |\(\*(\w+)\)", code, re.M)
    return ["".join(groups) for groups in names]


def _prose(comment: str) -> str:
    text = textwrap.dedent(re.sub(r"^ \*", "", comment, flags=re.M)).strip()
    text = re.sub(r"\n  +(?=\S)", "\n- ", text) if "\n  @" in text else text  # a list of tags
    first, *tagged = re.split(r"(?<!- )@(?=retval|param|return|secrecy)", _escaped(text))
    items = []
    for item in tagged:
        tag, _, rest = " ".join(item.split()).partition(" ")
        rest = re.sub(r"^([\w\\*]+(?:, [\w\\*]+)*)", r"**\1**", rest) if tag not in _TAGS else rest
        items.append(f"- {_TAGS.get(tag, '')} {rest}".replace("-  ", "- "))
    return "\n".join([first.strip(), "", *items])


def _escaped(text: str) -> str:
    """Only backticks are markup in a comment."""
    return re.sub(r"`[^`]*`|([*_<\[])", lambda m: f"\\{m[1]}" if m[1] else m[0], text)
