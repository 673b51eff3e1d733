"""Calls, memory and failures on the emulated machines."""

from contextlib import closing

import pytest

from sextic.errors import DeviceError
from sextic.machine.bus import Response
from sextic.machine.model import ModelMachine
from sextic.machine.qemu import QemuMachine
from support.programs import FLASH, RAM, assemble

FUNCTIONS = {
    # Its first eight arguments, as the hexadecimal digits of one word.
    "digits": (
        RAM,
        """add r0, r1, r0, lsl #4; add r0, r2, r0, lsl #4; add r0, r3, r0, lsl #4
        .irp offset, 0, 4, 8, 12; ldr r1, [sp, #\\offset]; add r0, r1, r0, lsl #4; .endr; bx lr""",
    ),
    "stack_pointer": (FLASH, "mov r0, sp; bx lr"),
    "load": (FLASH, "ldr r0, [r0]; bx lr"),
    "load_byte": (FLASH, "ldrb r0, [r0]; bx lr"),
    "store": (FLASH, "str r0, [r0]; bx lr"),
    "jump": (FLASH, "bx r0"),
    "undefined": (FLASH, "udf #0"),
    "sleep": (FLASH, "wfi; bx lr"),
    "spin": (FLASH, "1: b 1b"),
    "overflow": (FLASH, "1: push {r0-r7}; b 1b"),
    "inner": (RAM, "push {r4, r5}; pop {r4, r5}; bx lr"),
    "outer": (RAM, "push {r4-r6, lr}; bl inner; bl inner; pop {r4-r6, pc}"),
}


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return assemble(tmp_path_factory.mktemp("machines"), FUNCTIONS)


@pytest.fixture(params=["model", "qemu"])
def machine(request, image, tmp_path):
    if request.param == "model":
        started = ModelMachine(image, cycle_limit=1_000_000)
    else:
        started = QemuMachine(assemble(tmp_path, FUNCTIONS, "mps2-an505"))
    with closing(started):
        yield started


def test_arguments_go_in_registers_and_on_an_aligned_stack(machine):
    assert machine.call("digits", *range(1, 9)).value == 0x12345678
    assert machine.call("stack_pointer", *range(5)).value % 8 == 0


def test_memory(machine):
    data = bytes(range(251)) * 20
    first = machine.allocate(3)
    address = machine.allocate(len(data))
    machine.write(address, data)
    assert address % 8 == 0
    assert machine.read(address, len(data)) == data
    assert machine.call("load", address + 4).value == 0x07060504
    machine.release(first)
    assert machine.allocate(8) == first
    with pytest.raises(DeviceError, match="RAM is too small"):
        machine.allocate(256 * 1024)


@pytest.mark.parametrize("function", ["load", "jump", "undefined", "overflow"])
def test_a_crash_is_an_error(machine, function):
    with pytest.raises(DeviceError, match=r"crashed|QEMU exited"):
        machine.call(function, 0x70000001)


def test_an_unknown_function_is_an_error(machine):
    with pytest.raises(DeviceError, match="no symbol absent"):
        machine.call("absent")


def test_a_hang_is_an_error(machine):
    machine._timeout_seconds = 1
    with pytest.raises(DeviceError, match="hung"):
        machine.call("spin")


def test_the_model_names_the_place_of_a_fault_and_runs_on(image):
    machine = ModelMachine(image, cycle_limit=1000)
    for function, argument, message in [
        ("spin", 0, "cycle limit in spin"),
        ("store", 0x100, "crashed in store"),
        ("sleep", 0, "stopped in sleep"),
        ("jump", 0x80001, "jumped to 0x00080000"),
        ("load", machine.symbol("port_accelerator"), "bus fault in load .* no device"),
    ]:
        with pytest.raises(DeviceError, match=message):
            machine.call(function, argument)
        assert machine.call("inner").cycles == 3 + 3 + 3


class Refusing:
    def transfer(self, cycle, offset, data):
        return Response(error=True)


@pytest.mark.parametrize(("function", "cause"), [("load", "refused"), ("load_byte", "whole word")])
def test_bus_faults(image, function, cause):
    machine = ModelMachine(image, Refusing())
    with pytest.raises(DeviceError, match=f"offset 0x010: .*{cause}"):
        machine.call(function, machine.symbol("port_accelerator") + 0x10)


def test_peak_stack_is_that_of_each_call(image):
    machine = ModelMachine(image)
    assert [machine.call(name).stack_bytes for name in ("outer", "inner")] == [16 + 8, 8]


def test_profile(image):
    machine = ModelMachine(image)
    machine.take_profile()
    total = machine.call("outer").cycles
    assert machine.take_profile() == [("outer", 5 + 3 + 3 + 8, 1), ("inner", 2 * 9, 2)]
    assert total == 19 + 18
