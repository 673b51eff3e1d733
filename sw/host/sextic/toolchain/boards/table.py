"""A TOML table that checks each value as it is taken, and names the file and key of a bad one.

`make firmware` reads boards before .venv exists, so this cannot be a library's schema.
"""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn, TypeVar

from sextic.errors import InputError, ToolError

_T = TypeVar("_T")


def _parse(text: str) -> Mapping[str, object]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        try:
            import tomli as tomllib
        except ImportError:
            raise ToolError(
                "Python 3.10 needs tomli to read board.toml. "
                "Run `sudo apt-get install python3-tomli` or `pip install tomli`"
            ) from None
    return tomllib.loads(text)


class Table:
    """Has none but the `known` keys, since a misspelt one would silently leave a default."""

    def __init__(
        self, file: Path, prefix: str, values: Mapping[str, object], known: Collection[str]
    ) -> None:
        self.file, self._prefix, self._values = file, prefix, values
        for key in values:
            if key not in known:
                close = get_close_matches(key.lower(), known, n=1)
                advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(known)}"
                self.refuse(key, f"is an unknown key. {advice}")

    @classmethod
    def read(cls, file: Path, known: Collection[str]) -> "Table":
        try:
            return cls(file, "", _parse(file.read_text(encoding="utf-8-sig")), known)
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise InputError(f"{file}: this is not UTF-8 text, as TOML must be") from None
        except ValueError as error:  # the parser's, with the line and column
            raise InputError(f"{file}: this is not valid TOML: {error}") from None

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def refuse(self, key: str, cause: str) -> NoReturn:
        raise InputError(f"{self.file}: {self._prefix}{key} {cause}")

    def _take(self, key: str, kind: type[_T], wanted: str) -> _T:
        if key not in self:
            self.refuse(key, f"is missing. It must be {wanted}")
        value = self._values[key]
        if not isinstance(value, kind) or type(value) is not kind:  # a bool is an int too
            self.refuse(key, f"must be {wanted}, not {value!r}")
        return value

    def flag(self, key: str, default: bool | None = None) -> bool:
        if key not in self and default is not None:
            return default
        return self._take(key, bool, "true or false")

    def number(self, key: str, most: int) -> int:
        wanted = f"a whole number from 1 to {most}"
        value = self._take(key, int, wanted)
        if not 1 <= value <= most:
            self.refuse(key, f"must be {wanted}, not {value}")
        return value

    def text(self, key: str, pattern: str = r".*\S.*", wanted: str = "a line of text") -> str:
        value = self._take(key, str, f"{wanted}, in quotes")
        if not re.fullmatch(pattern, value):
            self.refuse(key, f"must be {wanted}, not {value!r}")
        return value

    def choice(self, key: str, choices: Collection[str]) -> str:
        return self.text(key, "|".join(map(re.escape, choices)), " or ".join(choices))

    def words(self, key: str, pattern: str, wanted: str) -> tuple[str, ...]:
        values = self._take(key, list, f"a list of {wanted}")
        for value in values:
            if not isinstance(value, str) or not re.fullmatch(pattern, value):
                self.refuse(key, f"must be a list of {wanted}, but holds {value!r}")
        return tuple(values)

    def path(self, key: str) -> Path:
        """A file, named from the folder of this one."""
        path = self.file.parent / self.text(key, r"[^\0]+", "the name of a file")
        if not path.is_file():
            self.refuse(key, f"names {path}, which is no file")
        return path.resolve()

    def table(self, key: str, known: Collection[str]) -> "Table":
        return Table(self.file, f"{self._prefix}{key}.", self._take(key, dict, "a table"), known)

    def tables(self, key: str, known: Collection[str]) -> Iterator[tuple[str, "Table"]]:
        """Each [key.NAME], with its name."""
        names = list(self._take(key, dict, f"tables like [{key}.NAME]"))
        outer = self.table(key, names)
        return ((name, outer.table(name, known)) for name in names)
