"""The C library's API on a board's firmware. Its values are the scripts of scripts.py."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sextic.api import api
from sextic.device import scripts
from sextic.device.rpc import Connection, Declined
from sextic.errors import InputError
from sextic.library import Library
from sextic.library.context import Argument, Out
from sextic.machine import Timed

_ENCODED = ("scalar", "g1", "g2", "gt", "e1", "e2")


class NotOffered(InputError):
    """The firmware has no such function."""


class OnSecrets(NotOffered):
    """No firmware has it, because it takes or makes a secret."""


class NoRoom(Declined):
    """The operands of a call do not fit the firmware's workspace."""


@dataclass(frozen=True)
class Firmware:
    connection: Connection
    clock_hz: int
    workspace_bytes: int
    link: str  # "none", "mmio" or "spi"
    curves: list[str]


class RemoteLibrary(Library):
    """`engine` is "software" or "accelerator", and the firmware keeps to it."""

    has_memory = takes_secrets = False

    def __init__(self, firmware: Firmware, curve: str, engine: str) -> None:
        self._connection, self._workspace = firmware.connection, firmware.workspace_bytes
        self._opening = f"open {curve} {engine}"
        self._signatures: dict[str, list[str]] = {}
        self._raw_sizes: dict[str, int] = {}
        self._stack_in_use = False
        self.piece_bytes = max(1, self._workspace // 4)
        self.context = self.descriptor = 0  # the firmware supplies both
        self.secrecy = self.constant("SX_PUBLIC")
        self.setup = self.restart()
        self.scalar_bytes = self.call("sx_curve_scalar_bytes", self.descriptor).value
        self.field_bytes = self.call("sx_curve_field_bytes", self.descriptor).value

    def restart(self) -> Timed[None]:
        status, cycles, _ = self._outcome(self._opening)
        self.succeeded(status)
        return Timed(None, cycles or None)

    def close(self) -> None:
        """The port stays open."""

    def symbol(self, name: str) -> int:
        """The firmware supplies it."""
        return 0

    def sizeof(self, c_type: str) -> int:
        """Only scalars come back several at a time, so only their scripts' length matters."""
        return len(self._literal("scalar", bytes(self.scalar_bytes)))

    @contextmanager
    def room(self, c_type: str) -> Iterator[int]:
        """The call that fills it in leaves it on the stack."""
        with self._stack():
            yield 0

    @contextmanager
    def held(self, struct: bytes) -> Iterator[int]:
        with self._stack():
            self._prepare(struct.decode().splitlines())
            yield 0

    def call(self, function: str, *arguments: Argument) -> Timed[int]:
        if len(signature := self._signature(function)) != len(arguments):
            raise self._connection.malformed(f"describe {function}")
        parameters = list(zip(signature, arguments, strict=True))
        if (size := scripts.plain_size(parameters)) > self._workspace:
            raise InputError(
                f"{function} needs {size:,} bytes of its input at once, and the firmware on "
                f"{self._connection.name} has a workspace of {self._workspace:,}"
            )
        script = scripts.of_call(function, parameters)
        *preparation, last = script.decode().splitlines()
        with self._stack():
            self._prepare(preparation)
            value, cycles, data = self._outcome(last)
            for word, out in parameters:
                if isinstance(out, Out) and not value:
                    out.data = self._output(word.removeprefix(">"), out, script, data)
        return Timed(value, cycles or None)

    @contextmanager
    def _stack(self) -> Iterator[None]:
        """The outermost block starts with an empty stack."""
        if not (nested := self._stack_in_use):
            self._ask("clear")
        self._stack_in_use = True
        try:
            yield
        finally:
            self._stack_in_use = nested

    def _prepare(self, requests: list[str]) -> None:
        for request in requests:
            if request.startswith("call "):
                self.succeeded(self._outcome(request)[0])
            else:
                self._ask(request)

    def _ask(self, request: str) -> list[str]:
        try:
            return self._connection.ask(request)
        except Declined as refusal:
            if "workspace is too small" not in str(refusal):
                raise
            limit = f"it has {self._workspace:,} bytes, and takes at most 128 pairs or terms"
            raise NoRoom(f"{refusal}: {limit}") from None

    def _outcome(self, request: str) -> tuple[int, int, bytes]:
        """The value, the cycles and any bytes."""
        try:
            value, cycles, *data = self._ask(request)
            return int(value), int(cycles), bytes.fromhex("".join(data))
        except ValueError:
            raise self._connection.malformed(request) from None

    def _signature(self, function: str) -> list[str]:
        if function not in self._signatures:
            try:
                self._signatures[function] = self._ask(f"describe {function}")
            except Declined as refusal:
                if "no such function" not in str(refusal):
                    raise
                raise self._not_offered(function) from None
        return self._signatures[function]

    def _not_offered(self, function: str) -> NotOffered:
        lack = f"the firmware on {self._connection.name} does not offer {function}"
        if _serves_secrets(function):
            return OnSecrets(
                f"{lack}: it works on secrets, which must not cross the serial line. "
                "Run this without --port"
            )
        return NotOffered(f"{lack}: it was built without it")

    def _output(self, word: str, out: Out, script: bytes, data: bytes) -> bytes:
        kind = word.removesuffix("*")
        if kind in ("bytes", "digest"):
            return self._whole(data, out.size)
        if kind not in _ENCODED:
            return script  # it has no encoding, so each use computes it again
        count = 1 if kind == word else out.size // self.sizeof("sx_scalar")
        return b"".join(reversed([self._pop(kind) for _ in range(count)]))

    def _whole(self, data: bytes, size: int) -> bytes:
        if len(data) != size:
            raise self._connection.malformed("call")
        return data

    def _pop(self, kind: str) -> bytes:
        if kind not in self._raw_sizes:
            size = self.scalar_bytes if kind == "scalar" else getattr(self, kind).size("raw")
            self._raw_sizes[kind] = size
        size = self._raw_sizes[kind]
        request = scripts.of_call(f"sx_{kind}_encode", self._raw(size)).decode().rstrip()
        status, _, raw = self._outcome(request)
        self.succeeded(status)
        return self._literal(kind, self._whole(raw, size))

    def _literal(self, kind: str, raw: bytes) -> bytes:
        return scripts.of_call(f"sx_{kind}_decode", [("bytes", raw), *self._raw(0)])

    def _raw(self, count: int) -> scripts.Parameters:
        form = self.constant("SX_FORMAT_RAW")
        return [("count", count), ("option", form), ("secrecy", self.secrecy)]

    def _status_text(self, status: int) -> str:
        return " ".join(self._ask(f"explain {status}"))


def _serves_secrets(name: str) -> bool:
    """Whether it is classed as secret, or makes what only such functions take.

    This only words a refusal. What keeps a secret here is that the firmware lacks the function.
    """
    functions = api().functions
    if name not in functions:
        return False
    made = {f"const {p.base} *" for p in functions[name].parameters if p.name == "out"}
    takers = {f.secrecy for f in functions.values() if made & {p.type for p in f.parameters}}
    return functions[name].secrecy == "secret" or takers == {"secret"}
