"""The UIO transport in one process, against the RTL behind a mock of the kernel's driver."""

import json
import os
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from sextic.accel import registers
from sextic.backends import open_library
from sextic.errors import DeviceError, InputError
from sextic.library import AcceleratorFailed
from sextic.protocols.bls import Bls
from sextic.toolchain import ROOT, find
from sextic.toolchain.firmware import library as firmware
from sextic.toolchain.firmware.library import FIRMWARE, PORTS, Variant
from support.uio_mock import LOAD, SLEEP, STORE
from support.uio_rig import CURVE, Rig, multiple, multiplies
from support.vectors import pair, reference_case

slow = pytest.mark.slow


@pytest.fixture(params=["host", pytest.param("armv7", marks=slow)])
def rig(request, monkeypatch):
    with Rig(monkeypatch, request.param) as rig:
        yield rig


@pytest.fixture
def host(monkeypatch):
    with Rig(monkeypatch, "host") as rig:
        yield rig


def test_a_pairing_sleeps_on_the_interrupt(rig):
    library, mock, case = rig.open(), rig.mock, reference_case(CURVE.name)
    mock.requests.clear()
    events = mock.events
    assert pair(library, (case.p, case.q)) == case.gt
    assert 0 < mock.count(SLEEP) <= mock.events - events  # each sleep ended by one
    assert mock.count(LOAD, registers.STATUS) < 50
    assert library.has_interrupt


@pytest.mark.parametrize("line", ["absent", "dead", pytest.param("stuck", marks=slow)])
def test_without_a_sound_interrupt_it_polls(rig, line):
    rig.mock.line = line
    library = rig.open()
    assert multiplies(library)
    assert library.has_interrupt == (line == "stuck")
    if line != "stuck":
        long_sleeps = sum(verb == SLEEP and ns > 10**6 for _, verb, ns, _ in rig.mock.requests)
        assert long_sleeps == (line == "dead") and rig.mock.count(SLEEP) > 2


@slow
def test_an_interrupt_that_comes_back_is_used_again(rig):
    rig.mock.line = "dead"
    library = rig.open()
    rig.mock.line = "wired"
    assert not library.has_interrupt and multiplies(library) and library.has_interrupt


@slow
def test_each_sleep_ends_by_an_interrupt_on_the_small_profile_too(monkeypatch):
    """It stalls on its full output queue, where the library must not sleep."""
    with Rig(monkeypatch, "host", "small") as rig:
        g1 = rig.open().g1
        assert g1.integers(g1.add(*[g1.generator()] * 2).value) == CURVE.g1_mul(2, CURVE.g1)
        assert 0 < rig.mock.count(SLEEP) <= rig.mock.events


def test_a_time_out_and_the_operation_after_it(rig):
    library = rig.open()
    hung = {registers.STATUS.offset: registers.STATUS["BUSY"].put(), registers.IRQ_STATUS.offset: 0}
    library.secrecy = library.constant("SX_PUBLIC")  # or its wipe would time out as well
    rig.mock.line = "dead"
    rig.mock.before = lambda _, offset, data: hung.get(offset) if data is None else None
    start = time.monotonic()
    with pytest.raises(AcceleratorFailed, match="timed out"):
        multiplies(library)
    assert time.monotonic() - start >= 1
    rig.mock.line, rig.mock.before = "wired", lambda *_: None
    assert multiplies(library)


@slow
def test_a_window_within_a_larger_page(rig):
    rig.mock.describe_map(0x10000, 0x3000)
    assert multiplies(rig.open())


@pytest.mark.parametrize("secrecy", ["SX_SECRET", "SX_PUBLIC"])
@slow
def test_only_a_public_scalar_leaves_a_trace(rig, secrecy):
    library, left = rig.open(), []
    assert library.secrecy == library.constant("SX_SECRET")
    library.secrecy = library.constant(secrecy)
    for k in 3**100, 5**100:
        multiple(library, k)
        left.append(rig.mock.rtl.contents())
    assert (left[0] == left[1]) == (secrecy == "SX_SECRET")


# ---- Devices that will not do ----


def attribute(name, text):
    return lambda mock: (mock.sysfs / name).write_text(text)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda mock: mock.node.unlink(), "no such device.*of_id"),
        (lambda mock: (mock.sysfs / "uevent").unlink(), "not a UIO device"),
        (attribute("uevent", "DEVNAME=watchdog0\n"), "not a UIO device"),
        (attribute("name", "fabric\n"), "another UIO device"),
        (lambda mock: (mock.sysfs / "maps/map0/size").unlink(), "map is too small"),
        (lambda mock: mock.describe_map(0x40), "map is too small"),
        (lambda mock: mock.describe_map(0x1000, 0x1000), "map is too small"),
        (lambda mock: mock.describe_map(0x2000, 0x800), "aligned"),
        (lambda mock: mock.node.chmod(0o444), "permission denied"),
        (lambda mock: setattr(mock, "size", 0), "a system call failed"),
    ],
)
def test_a_wrong_device_is_refused_untouched(rig, spoil, cause):
    spoil(rig.mock)
    with pytest.raises(DeviceError, match=cause):
        rig.open()
    assert not rig.mock.count(LOAD) and not rig.mock.count(STORE)


def test_so_is_a_plain_file(rig):
    (rig.mock.folder / "plain").touch()
    with pytest.raises(DeviceError, match="not a UIO device"):
        rig.open(rig.mock.folder / "plain")


@pytest.mark.parametrize(
    ("register", "value", "cause"),
    [(registers.ID, 0, "no accelerator answers"), (registers.VERSION, 2 << 16, "another version")],
)
def test_another_bitstream_is_not_written_to(rig, register, value, cause):
    rig.mock.before = lambda _, offset, data: value if offset == register.offset else None
    with pytest.raises(DeviceError, match=cause):
        rig.open()
    assert not rig.mock.count(STORE)


def test_an_open_device_that_is_lost_is_left_alone(rig):
    library, mock = rig.open(), rig.mock
    mock.requests.clear()
    mock.node.chmod(0)
    with pytest.raises(AcceleratorFailed, match="link to the accelerator failed"):
        multiplies(library)
    assert not mock.requests
    mock.node.chmod(0o666)
    mock.before = lambda *_: 0  # as another bitstream might read
    with pytest.raises(AcceleratorFailed, match="link to the accelerator failed"):
        multiplies(library)
    assert not mock.count(STORE)


def test_nothing_stays_open(host):
    def held():
        files = [os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()]
        return str(host.mock.node) in "".join([*files, Path("/proc/self/maps").read_text()])

    library = host.open()
    assert held()
    library.close()
    assert not held()
    host.mock.before = lambda *_: 0
    with pytest.raises(DeviceError):
        host.open()
    assert not held()


# ---- From Python and the command ----


@slow
def test_python_signs_on_the_accelerator(host, library):
    material, native = bytes(range(32)), Bls(library("native", "bls12_381"))
    keys = native.derive(material).value
    with closing(open_library("accel", "bls12_381", port=host.mock.node)) as opened:
        signature = Bls(opened).sign(keys.secret, b"hello").value
        assert opened.fallback_reason() == "SX_OK"
    assert signature == native.sign(keys.secret, b"hello").value


@pytest.mark.parametrize(
    ("backend", "options", "cause"),
    [
        ("native", {"port": "uio0"}, "only the backend accel"),
        ("accel", {"port": "uio0", "link": "spi"}, "for the models"),
        ("accel", {"port": 0}, "must be a path"),
        ("accel", {"port": "uio0\0"}, "null character"),
    ],
)
def test_python_refuses(backend, options, cause):
    with pytest.raises(InputError, match=cause):
        open_library(backend, CURVE.name, **options)


@slow
def test_the_command_pairs_through_a_link_to_the_device(host, sextic_json):
    (host.mock.folder / "sextic").symlink_to("uio0")
    command = "pair", ROOT / "examples" / "pair.json"
    assert sextic_json(*command, "--port", host.mock.folder / "sextic") == sextic_json(*command)
    assert host.mock.events


def test_compare_times_both_engines_and_warns_of_polling(host, sextic):
    host.mock.line = "absent"
    status, out, err = sextic("compare", "--port", host.mock.node, "--json")
    report = json.loads(out)
    assert (status, report["agree"]) == (0, True) and "no interrupt came" in err
    for engine in report["native"], report["accel"]:
        assert engine["seconds"] > 0 and engine["modelled_cycles"] is None


@slow
def test_bench_times_a_secret_operation_on_both(host, sextic):
    status, out, err = sextic("bench", "--op", "g1_mul", "--port", host.mock.node)
    assert (status, "warning" in err) == (0, False)
    assert ", software " in out and ", accelerator " in out and "modelled" not in out


@slow
def test_check_board(host, sextic):
    status, out, _ = sextic("check-board", "--port", host.mock.node, "--rounds", 1, "--json")
    steps = {(step["name"], step["engine"]): step["status"] for step in json.loads(out)["steps"]}
    assert status == 0 and steps["link test", None] == steps["soak", "accelerator"] == "passed"
    status, out, _ = sextic("check-board", "--port", host.mock.folder / "uio7")
    assert status == 3 and "FAILED: link test" in out and "there is no such device" in out


@pytest.mark.parametrize(
    ("name", "options", "status", "cause"),
    [
        ("uio7", [], 3, "uio7: there is no such device"),
        ("uio0", ["--backend=m33"], 2, "no backend"),
    ],
)
def test_the_command_refuses(host, sextic, name, options, status, cause):
    example = ROOT / "examples" / "pair.json"
    found, out, err = sextic("pair", example, "--port", host.mock.folder / name, *options)
    assert (found, out) == (status, "") and cause in err


# ---- Builds and the devicetree ----


@pytest.mark.parametrize(
    "compiler",
    [["arm-none-eabi-gcc"], ["arm-linux-gnueabihf-gcc", "-ffreestanding"], ["gcc", "-D__ZEPHYR__"]],
)
def test_it_is_empty_without_linux(tmp_path, compiler):
    flags = ["-std=c11", "-pedantic", "-Werror", f"-I{FIRMWARE / 'include'}", "-c"]
    source, output = FIRMWARE / "src" / "link" / "uio.c", tmp_path / "uio.o"
    subprocess.run([find(compiler[0]), *compiler[1:], *flags, source, "-o", output], check=True)
    assert not subprocess.run(["nm", output], capture_output=True, check=True).stdout


@slow
def test_the_library_that_python_loads_builds_on_an_armv7(tmp_path, monkeypatch):
    """There it needs the assembly, and all of it must be position-independent."""
    gcc, build = "arm-linux-gnueabihf-gcc", firmware._build
    monkeypatch.setattr(firmware, "_build", lambda _, so, __, *rest: build("so7", so, gcc, *rest))
    shared = firmware.native_library(Variant(defines=["SX_WITH_BN254N=1"], flags=["-Wl,-z,text"]))
    flags = ["-DSX_WITH_BN254N=1", "-DWORDS=8", "-DACCELERATOR=1", f"-I{FIRMWARE / 'include'}"]
    source, program = ROOT / "tests/project/outside/main.c", tmp_path / "program"
    subprocess.run([find(gcc), *flags, source, shared, "-o", program], check=True)
    libc = subprocess.check_output([find(gcc), "-print-file-name=libc.so.6"], text=True).strip()
    subprocess.run([find("qemu-arm"), "-L", Path(libc).resolve().parents[1], program], check=True)


BASE = """/dts-v1/;
/ {
    #address-cells = <1>;
    #size-cells = <1>;
    intc: gic { interrupt-controller; #interrupt-cells = <3>; #address-cells = <0>; };
};"""


@pytest.mark.parametrize(
    ("chip", "address", "gic_id"), [("zynq", 0x43C00000, 61), ("cyclone5", 0xFF200000, 72)]
)
def test_an_overlay_applies(tmp_path, chip, address, gic_id):
    def tool(name, *arguments):
        command = [find(name), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    def cells(node, name):
        return [int(cell, 16) for cell in tool("fdtget", "-tx", "all.dtb", node, name)]

    (tmp_path / "base.dts").write_text(BASE)
    tool("dtc", "-@", "-o", "base.dtb", "base.dts")
    tool("dtc", "-@", "-I", "dts", "-o", "sextic.dtbo", PORTS / "linux" / f"{chip}.dtso")
    tool("fdtoverlay", "-i", "base.dtb", "-o", "all.dtb", "sextic.dtbo")
    tool("dtc", "-O", "dts", "all.dtb")  # which checks the whole tree
    node = f"/sextic@{address:x}"
    assert "generic-uio" in tool("fdtget", "all.dtb", node, "compatible")
    assert cells(node, "reg") == [address, 4096]
    assert cells(node, "interrupts") == [0, gic_id - 32, 4]
    assert cells(node, "interrupt-parent") == cells("/gic", "phandle")
