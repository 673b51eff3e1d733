"""Reads somebody else's Cortex-M ELF, which may have been linked with any script."""

import difflib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from elftools.common.exceptions import ELFError
from elftools.construct import ConstructError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import ARMAttributesSection, Section, SymbolTableSection

from sextic.errors import InputError
from sextic.machine.clock import MOST_REGIONS
from sextic.machine.image import Image

MOST_CODE = 4 << 20  # bytes

_SRAM = range(0x20000000, 0x40000000)  # in the architecture's memory map
_NEAR = 4096  # sections of code with no more between them are priced as one
_MOST_RAM = 64 << 20
_DAMAGED = "the ELF file is truncated or damaged"


class Memory(NamedTuple):
    start: int
    size: int
    contents: bytes  # of its start. The rest is zeros
    writable: bool


class UserImage(Image):
    """`memories` are as start-up code would leave them: .data copied, and .bss cleared."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.memories: list[Memory] = []
        self._copied: list[range] = []
        self._symbols, self._is_code, self.functions = {}, {}, {}
        self._entries: dict[str, set[int]] = {}
        if path.exists() and not path.is_file():
            raise InputError("it is not a regular file")
        try:
            stream = path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None
        with stream:
            try:
                self._read(_opened(stream))
            except (ELFError, ConstructError, ValueError, OverflowError, AssertionError, OSError):
                raise InputError(_DAMAGED) from None
        self.functions = dict(sorted(self.functions.items()))
        self._function_starts = list(self.functions)

    def is_flash(self, address: int) -> bool:
        return address not in _SRAM and not any(address in part for part in self._copied)

    def entry(self, name: str) -> int:
        """The address of that function, which then goes by this name if it has several."""
        if name not in self._entries:
            if name in self._symbols:
                raise InputError(
                    f"{name} is not a function. Assembly needs `.type NAME, %function`"
                )
            hint = "The compiler may have inlined it, or the linker dropped it"
            if close := difflib.get_close_matches(name, self._entries, n=3):
                hint = f"Did you mean {' or '.join(close)}?"
            raise InputError(f"it has no function {name}. {hint}")
        address, *others = self._entries[name]
        if others:
            raise InputError(f"{1 + len(others)} functions are named {name}: rename the one to run")
        if not address & 1:
            raise InputError(f"{name} is not Thumb code, so it is not for a Cortex-M")
        self.functions[address & ~1] = name
        return address & ~1

    def _read(self, elf: ELFFile) -> None:
        segments = list(elf.iter_segments("PT_LOAD"))
        code: dict[int, Memory] = {}  # by the index of the section
        stored: list[Memory] = []
        for index, section in enumerate(elf.iter_sections()):
            start, size, flags = section["sh_addr"], section["sh_size"], section["sh_flags"]
            if not size or not flags & SH_FLAGS.SHF_ALLOC:
                continue
            if start + size > 2**32 or flags & SH_FLAGS.SHF_COMPRESSED:
                raise InputError(_DAMAGED)
            contents = b"" if section["sh_type"] == "SHT_NOBITS" else section.data()
            for segment in segments:
                offset = section["sh_offset"] - segment["p_offset"]
                if contents and 0 <= offset < segment["p_filesz"]:
                    stored.append(Memory(segment["p_paddr"] + offset, size, contents, False))
                    if stored[-1].start + size > 2**32:
                        raise InputError(_DAMAGED)
                    if stored[-1].start != start:
                        self._copied.append(range(start, start + size))
            writable = bool(flags & SH_FLAGS.SHF_WRITE) or not self.is_flash(start)
            self.memories.append(Memory(start, size, contents, writable))
            if flags & SH_FLAGS.SHF_EXECINSTR and contents:
                code[index] = self.memories[-1]
        self.memories = [*self._rest_of_ram(stored), *stored, *self.memories]
        self.code_sections = self._joined(code.values())
        self._read_symbols(elf, code)

    def _rest_of_ram(self, stored: list[Memory]) -> list[Memory]:
        """A heap lies between the data and the stack, whose top the vector table gives."""
        top = int.from_bytes(min(stored).contents[:4], "little") if stored else 0
        ends = [m.start + m.size for m in self.memories if m.writable and m.start <= top]
        if not ends or top % 4 or not 0 < top - max(ends) <= _MOST_RAM:
            return []
        return [Memory(max(ends), top - max(ends), b"", True)]

    def _joined(self, sections: Iterable[Memory]) -> list[tuple[int, bytes]]:
        joined: list[tuple[int, bytes]] = []
        for start, _, contents, _ in sorted(sections):
            first, before = joined[-1] if joined else (0, b"")
            gap = start - first - len(before)
            if before and 0 <= gap <= _NEAR and self.is_flash(first) == self.is_flash(start):
                joined[-1] = first, before + bytes(gap) + contents
            else:
                joined.append((start, contents))
        if len(joined) > MOST_REGIONS:
            raise InputError(f"its code lies in {len(joined)} places; the limit is {MOST_REGIONS}")
        if (size := sum(len(code) for _, code in joined)) > MOST_CODE:
            raise InputError(f"it has {size:,} bytes of code; the limit is {MOST_CODE:,}")
        if not joined:
            raise InputError("it holds no code")
        return joined

    def _read_symbols(self, elf: ELFFile, code: dict[int, Memory]) -> None:
        table = elf.get_section_by_name(".symtab")
        for symbol in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
            name, value = symbol.name, symbol["st_value"]
            in_code = symbol["st_shndx"] in code
            if in_code and symbol["st_info"]["type"] == "STT_FUNC":
                self._entries.setdefault(name, set()).add(value)
                self.functions[value & ~1] = name
            elif in_code and name.partition(".")[0] in ("$t", "$d", "$a"):
                self._is_code[value] = name[1] == "t" or self._is_code.get(value, False)
            elif symbol["st_shndx"] != "SHN_UNDEF":
                self._symbols[name] = value
        if not self._entries or not self._is_code:
            raise InputError(
                "it has been stripped of its symbols: use the file that the linker wrote"
            )


def _opened(stream: BinaryIO) -> ELFFile:
    if stream.read(4) != b"\x7fELF":
        raise InputError("it is not an ELF file")
    elf, length = ELFFile(stream), os.fstat(stream.fileno()).st_size
    if elf["e_machine"] != "EM_ARM" or elf.elfclass != 32:
        raise InputError(f"it is for {elf.get_machine_arch()}, not for a Cortex-M")
    if not elf.little_endian:
        raise InputError("it is big-endian, and the model is little-endian")
    if not elf["e_shnum"]:
        raise InputError("it has been stripped of its sections: use the file that the linker wrote")
    for section in elf.iter_sections():
        if (
            section["sh_type"] != "SHT_NOBITS"
            and section["sh_offset"] + section["sh_size"] > length
        ):
            raise InputError(_DAMAGED)
        if profile := _other_profile(section):
            raise InputError(f"it is for a Cortex-{profile}, not for a Cortex-M")
    if elf["e_type"] != "ET_EXEC":
        raise InputError("it is an object file or a library, not a linked image")
    return elf


def _other_profile(section: Section) -> str | None:
    if not isinstance(section, ARMAttributesSection):
        return None
    for vendor in section.iter_subsections("aeabi"):
        for scope in vendor.iter_subsubsections():
            for attribute in scope.iter_attributes("TAG_CPU_ARCH_PROFILE"):
                if attribute.value in (ord("A"), ord("R")):
                    return chr(attribute.value)
    return None
