"""The file of `--trace`. Verilator hangs if it cannot write a VCD, and says nothing of an FST."""

import os
import shutil
from pathlib import Path
from threading import Thread

from sextic.errors import InputError, ToolError
from sextic.toolchain.harness import WAVEFORM_FORMATS

_PIECE_BYTES = 1 << 16
_FST_START = b"\0" + (329).to_bytes(8, "big")  # the type and the length of the header's block


def waveform_format(trace: Path) -> str:
    """The format that the name asks for. Verilator would abort on a file that it cannot write."""
    waveform = trace.suffix.lower()[1:]
    if waveform not in WAVEFORM_FORMATS:
        raise InputError(f"{trace}: a waveform's name must end in .fst or .vcd")
    try:
        trace.open("ab").close()  # an earlier waveform stays if the build then fails
    except OSError as error:
        raise InputError(f"cannot write {trace}: {error.strerror}") from None
    return waveform


class Waveform:
    """`name` is what the simulation opens. For a VCD that is a pipe, which never fills up."""

    def __init__(self, trace: Path | None) -> None:
        self.name = bytes(trace) if trace else None
        self._trace = trace
        self._copier: Thread | None = None
        self._cause: str | None = None
        self._reported = False
        if trace and waveform_format(trace) == "vcd":
            outlet, self._inlet = os.pipe()
            self.name = f"/dev/fd/{self._inlet}".encode()
            self._copier = Thread(target=self._copy, args=(outlet, trace), daemon=True)
            self._copier.start()

    def check(self) -> None:
        """Raises, once, if a write has failed."""
        if self._cause and not self._reported:
            self._reported = True
            raise ToolError(f"cannot write {self._trace}: {self._cause}")

    def close(self) -> None:
        """For when the simulation has closed its end."""
        if self._copier:
            os.close(self._inlet)
            self._copier.join()
        elif self._trace:
            with self._trace.open("rb") as stream:  # the header comes last, if all went well
                if stream.read(len(_FST_START)) != _FST_START:
                    self._cause = "the waveform is incomplete. Is the disk full?"
        self.check()

    def _copy(self, outlet: int, trace: Path) -> None:
        with os.fdopen(outlet, "rb") as source:
            try:
                with trace.open("wb") as file:
                    shutil.copyfileobj(source, file, _PIECE_BYTES)
            except OSError as error:
                self._cause = error.strerror
                while source.read(_PIECE_BYTES):
                    pass
