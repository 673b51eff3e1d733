"""The file of `--trace`. Verilator hangs or crashes if a write fails, so it never writes there."""

import fcntl
import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from sextic.errors import InputError, ToolError
from sextic.toolchain.fpga.harness import WAVEFORM_FORMATS

_PIECE_BYTES = 1 << 20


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
    """`name` is what the simulation opens, and whatever it writes there is copied to `trace`."""

    def __init__(self, trace: Path | None) -> None:
        self.name: bytes | None = None
        self._trace = trace
        self._finish = ExitStack()
        self._cause: str | None = None
        if trace:
            start = {"vcd": self._through_a_pipe, "fst": self._through_memory}
            self.name = bytes(start[waveform_format(trace)](trace))

    def check(self) -> None:
        """Raises, once, if a write has failed."""
        if cause := self._cause:
            self._cause = None
            raise ToolError(f"cannot write {self._trace}: {cause}")

    def close(self) -> None:
        """For when the simulation has closed its end."""
        self._finish.close()
        self.check()

    def _through_a_pipe(self, trace: Path) -> Path:
        outlet, inlet = os.pipe()
        fcntl.fcntl(inlet, fcntl.F_SETPIPE_SZ, _PIECE_BYTES)  # Verilator spins while it is full
        copier = Thread(target=self._copy, args=(outlet, trace), daemon=True)
        copier.start()
        self._finish.callback(copier.join)
        self._finish.callback(os.close, inlet)
        return Path(f"/dev/fd/{inlet}")

    def _through_memory(self, trace: Path) -> Path:
        """An FST's writer seeks, and may put scratch files beside it. It is far smaller."""
        name = Path(self._finish.enter_context(TemporaryDirectory()), "waveform.fst")
        memory = os.memfd_create(name.name)
        self._finish.callback(os.close, memory)
        name.symlink_to(f"/dev/fd/{memory}")
        self._finish.callback(lambda: self._copy(os.open(name, os.O_RDONLY), trace))
        return name

    def _copy(self, descriptor: int, trace: Path) -> None:
        with os.fdopen(descriptor, "rb") as source:
            try:
                with trace.open("wb") as file:
                    shutil.copyfileobj(source, file, _PIECE_BYTES)
            except OSError as error:
                self._cause = error.strerror
                while source.read(_PIECE_BYTES):  # or the writer would wait for ever
                    pass
