"""The library has no writable data, which a thread in user mode could not reach."""

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from sextic.toolchain.firmware.library import FIRMWARE
from sextic.toolchain.firmware.objects import combine


def writable_sections(sources, folder):
    """Unoptimised, so that nothing is dropped or found to be constant. Each names its variable."""
    flags = ["-mcpu=cortex-m33", "-mthumb", "-O0", "-fdata-sections"]
    flags += ["-DSX_WITH_OTHER_PAIRINGS=1", f"-I{FIRMWARE / 'include'}", f"-I{FIRMWARE / 'src'}"]
    combine("Compiling", "arm-none-eabi-gcc", flags, sources, folder / "all.o")
    with (folder / "all.o").open("rb") as stream:
        sections = ELFFile(stream).iter_sections()
        return [s.name for s in sections if s["sh_flags"] & SH_FLAGS.SHF_WRITE and s["sh_size"]]


def test_the_library_has_no_writable_data(tmp_path):
    assert writable_sections(sorted(FIRMWARE.glob("src/**/*.[cS]")), tmp_path) == []


def test_a_planted_variable_is_found(tmp_path):
    (tmp_path / "planted.c").write_text("int counter; const volatile int seed = 1;\n")
    found = writable_sections([tmp_path / "planted.c"], tmp_path)
    assert sorted(found) == [".bss.counter", ".data.seed"]
