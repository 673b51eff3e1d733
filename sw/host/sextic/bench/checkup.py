"""The steps of `sextic check-board`. Each fills in its part of a report, whatever goes wrong."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal

from sextic.backends import open_library
from sextic.bench import loops
from sextic.device.port import ENGINES, Port
from sextic.device.remote import Firmware
from sextic.device.rpc import Declined
from sextic.errors import INTERRUPTED, DeviceError, InputError, SexticError, ToolError
from sextic.library import AcceleratorFailed, Library, StatusError
from sextic.reference import CURVES, Curve, Gt
from sextic.toolchain.boards.description import FpgaBoard
from sextic.toolchain.firmware.application import DEFAULT_CURVES
from sextic.toolchain.progress import progress

Status = Literal["passed", "measured", "failed", "not applicable", "not run"]

_ENGINES = {backend: ENGINES[backend] for backend in ("m33", "accel")}
_WRONG_RESULT = 1  # the exit status
_CPUID_PART, _CORTEX_M33 = 0xFF00FFF0, 0x4100D210  # the implementer and the part's number


@dataclass
class Figure:
    name: str
    label: str
    measured: float | None
    modelled: float | None = None


@dataclass
class Step:
    name: str
    engine: str | None = None
    curve: str | None = None
    status: Status = "not run"
    detail: str = ""
    figures: list[Figure] = field(default_factory=list)


class _NotApplicable(Exception):
    """The board lacks what the step is about."""


class _NotRun(Exception):
    """An earlier failure leaves nothing to learn."""


class _Wrong(DeviceError):
    """The board answered without a complaint, and its answer is wrong."""

    exit_status = _WRONG_RESULT


class _Fault(DeviceError):
    """A test found a fault, and the board still answers."""


class Checkup:
    """`fpga` is the board to model an accelerator on. It is None if none is attached."""

    def __init__(self, port: Port, rounds: int, fpga: FpgaBoard | None) -> None:
        self._port, self._rounds, self._fpga = port, rounds, fpga
        self.firmware = port.firmware
        self.kind = "a UIO device" if port.is_uio else "a lone FPGA"  # if it has no firmware
        self.link = self.firmware.link if self.firmware else "mmio" if port.is_uio else "uart"
        if not self.firmware and not fpga:
            raise InputError(f"{port.name} is {self.kind}, so --no-accelerator leaves nothing")
        self.curves = list(self.firmware.curves if self.firmware else DEFAULT_CURVES)
        if not self.curves or not CURVES.keys() >= set(self.curves):
            raise DeviceError(f"{port.name}: the firmware's curves are not those of this version")
        self.steps: list[Step] = []
        self.exit_status = 0
        self.cpuid: int | None = None
        self._stopped = ""  # why no more steps can run
        self._link_works = False
        self._accepted: dict[str, list[Curve]] = {backend: [] for backend in _ENGINES}

    def run(self) -> None:
        for step, action in self._plan():
            self.steps.append(step)
            try:
                if self._stopped:
                    raise _NotRun(self._stopped)
                with progress(f"Checking {self._port.name}: {step.name}"):
                    action(step)
            except _NotApplicable as reason:
                step.status, step.detail = "not applicable", str(reason)
            except _NotRun as reason:
                step.status, step.detail = "not run", str(reason)
            except KeyboardInterrupt:
                step.status, self.exit_status = "not run", INTERRUPTED
                step.detail = self._stopped = "the check was interrupted"
            except SexticError as error:
                self._fail(step, error)

    def _plan(self) -> Iterator[tuple[Step, Callable[[Step], None]]]:
        yield Step("processor"), self._processor
        yield Step("link test"), self._link_test
        for backend, engine in _ENGINES.items():
            for name in self.curves:
                yield Step("self-test", engine, name), partial(self._self_test, backend, name)
        for backend, engine in _ENGINES.items():
            yield Step("soak", engine), partial(self._soak, backend)
        for backend, engine in _ENGINES.items():
            yield Step("pairing time", engine), partial(self._pairing_time, backend)
        yield Step("cycle table"), self._cycle_table

    def _fail(self, step: Step, error: SexticError) -> None:
        step.status, step.detail = "failed", str(error)
        status = _WRONG_RESULT if isinstance(error, _Wrong) else DeviceError.exit_status
        self.exit_status = max(self.exit_status, status)
        if isinstance(error, Declined) and step.name == "processor":
            step.detail = "the firmware is older than this command; load a new one"
            self._stopped = "the firmware is too old"
        elif not isinstance(error, _Wrong | _Fault | StatusError | Declined | ToolError):
            self._stopped = "the port failed"

    def _processor(self, step: Step) -> None:
        connection = self._application().connection
        match connection.ask("cpuid"):
            case [word] if word.isdecimal():
                self.cpuid = cpuid = int(word)
            case _:
                raise connection.malformed("cpuid")
        step.status = "passed"
        if self._is_cortex_m33:
            step.detail = f"Cortex-M33 r{cpuid >> 20 & 15}p{cpuid & 15}"
        else:
            step.detail = f"CPUID {cpuid:#010x}" if cpuid else "not a Cortex-M"

    def _link_test(self, step: Step) -> None:
        self._require_accelerator()
        if self._port.is_uio:
            self._port.library("accel", self.curves[0]).close()
        elif fault := self._fault_of("linktest") if self.firmware else self._port.uart_fault():
            optional = self.link == "spi"
            raise _Fault(fault + (". Without an FPGA, say --no-accelerator" if optional else ""))
        self._link_works, step.status = True, "passed"
        if self.link == "mmio":
            step.detail = "it answers on the bus, which has no wires to test"

    def _self_test(self, backend: str, name: str, step: Step) -> None:
        self._require(backend)
        try:
            library = self._port.library(backend, name)
        except AcceleratorFailed as failure:
            if failure.name == "SX_ERR_ACCEL_TOO_SMALL":
                raise _NotApplicable("the accelerator is too small for this curve") from None
            raise
        self._accepted[backend].append(curve := CURVES[name])
        with closing(library):
            if not self.firmware:
                _checked_pairing(library, curve, 0)
            elif fault := self._fault_of("selftest"):
                raise _Fault(fault)
        step.status = "passed"

    def _soak(self, backend: str, step: Step) -> None:
        curves, errors = self._curves_of(backend), []
        for number in range(1, self._rounds + 1):
            curve = curves[(number - 1) % len(curves)]
            try:
                with closing(self._port.library(backend, curve.name)) as library:
                    _checked_pairing(library, curve, number)
            except (_Wrong, StatusError) as error:
                errors.append((f"round {number}, on {curve.name}: {error}", error))
        if errors:
            wrong = sum(isinstance(error, _Wrong) for _, error in errors)
            raise (_Wrong if wrong == len(errors) else _Fault)(
                f"of {self._rounds} rounds, {wrong} gave a wrong result and {len(errors) - wrong} "
                f"an error. The first was {errors[0][0]}"
            )
        step.status = "passed"
        step.detail = f"{self._rounds} of {self._rounds} rounds agree with the reference model"

    def _pairing_time(self, backend: str, step: Step) -> None:
        firmware, curve = self._application(), self._curves_of(backend)[0]
        step.curve = curve.name
        with closing(self._port.library(backend, curve.name)) as library:
            cycles = _checked_pairing(library, curve, 0)
        if not cycles:
            raise _NotApplicable("the cycle counter stands still")
        figure = Figure(f"pairing_{backend}", f"{curve.name} pairing, {step.engine}", cycles)
        step.status, step.figures = "measured", [figure]
        if not self._is_cortex_m33:
            step.detail = "not modelled, as the processor is no Cortex-M33"
            return
        link, fpga = (firmware.link, self._fpga) if backend == "accel" else ("mmio", None)
        try:
            with closing(open_library(backend, curve.name, link=link, board=fpga)) as model:
                figure.modelled = _checked_pairing(model, curve, 0)
        except (InputError, StatusError) as error:  # the board that was named is not this one
            step.detail = f"not modelled: {error}"
        else:
            step.detail = f"modelled with the accelerator of {fpga.name}" if fpga else ""

    def _cycle_table(self, step: Step) -> None:
        timer = loops.on_board(self._application().connection)
        if not self._is_cortex_m33:
            raise _NotApplicable("the processor is no Cortex-M33")
        if not (cycles := timer("alu", 1)):
            stands_still = "the cycle counter stands still"
            raise _NotApplicable(
                stands_still if cycles == 0 else "the firmware has no timing loops"
            )
        measured = loops.cycles(timer)
        step.figures = [Figure(name, label, measured.get(name)) for name, label, _ in loops.LOOPS]
        modelled = loops.cycles(loops.on_model())
        for figure in step.figures:
            figure.modelled = modelled[figure.name]
        step.status = "measured"
        if absent := len(loops.LOOPS) - len(measured):
            step.detail = f"but for {absent} of its rows, which need the FPU or the DSP extension"

    @property
    def _is_cortex_m33(self) -> bool:
        return (self.cpuid or 0) & _CPUID_PART == _CORTEX_M33

    def _application(self) -> Firmware:
        if not self.firmware:
            raise _NotApplicable(f"{self.kind} has no firmware")
        return self.firmware

    def _require_accelerator(self) -> None:
        if not self._fpga:
            raise _NotApplicable("--no-accelerator was given")
        if self.link == "none":
            raise _NotApplicable("the board has no accelerator")

    def _require(self, backend: str) -> None:
        if backend != "accel":
            self._application()
            return
        self._require_accelerator()
        if not self._link_works:
            raise _NotRun("the link test failed")

    def _curves_of(self, backend: str) -> list[Curve]:
        self._require(backend)
        if self._accepted[backend]:
            return self._accepted[backend]
        if any(step.engine == _ENGINES[backend] and step.status == "failed" for step in self.steps):
            raise _NotRun("the self-test failed")
        raise _NotApplicable("the accelerator is too small for every curve")

    def _fault_of(self, request: str) -> str | None:
        connection = self._application().connection
        if not (verdict := " ".join(connection.ask(request))):
            raise connection.malformed(request)
        return None if verdict == "passed" else verdict


@cache
def _case(curve: Curve, number: int) -> tuple[int, int, Gt]:
    """Scalars that are the same on every run, and e([a] g1, [b] g2) by the reference model."""
    a, b = (
        int.from_bytes(hashlib.sha512(f"sextic soak {number} {name}".encode()).digest(), "big")
        % curve.r
        for name in "ab"
    )
    return a, b, curve.pairing(curve.g1_mul(a, curve.g1), curve.g2_mul(b, curve.g2))


def _checked_pairing(library: Library, curve: Curve, number: int) -> int | None:
    """Multiplies in both groups, pairs the products, and gives the pairing's cycles."""
    a, b, expected = _case(curve, number)
    p = library.g1.mul(library.g1.generator(), library.scalars(a)).value
    q = library.g2.mul(library.g2.generator(), library.scalars(b)).value
    pairing = library.pairing([(p, q)])
    if library.gt.integers(pairing.value) != expected:
        raise _Wrong("the pairing differs from the reference model's")
    return pairing.cycles
