"""Reads a Cortex-M33 ELF."""

import bisect
from collections.abc import Iterator
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from sextic.errors import DeviceError


class Image:
    """The contents and the symbols of an image that was linked with ports/cortex-m33."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._symbols: dict[str, int] = {}
        functions: dict[int, str] = {}
        # The assembler marks where instructions ($t) and literal data ($d) begin.
        self._is_code: dict[int, bool] = {}
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            self.flash_contents: list[tuple[int, bytes]] = [
                (segment["p_paddr"], segment.data())
                for segment in elf.iter_segments("PT_LOAD")
                if segment["p_filesz"]
            ]
            self.code_sections: list[tuple[int, bytes]] = [
                (section["sh_addr"], section.data())
                for section in elf.iter_sections()
                if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and section["sh_size"]
            ]
            code_indices = {elf.get_section_index(".text"), elf.get_section_index(".ramfunc")}
            table = elf.get_section_by_name(".symtab")
            assert isinstance(table, SymbolTableSection)
            for symbol in table.iter_symbols():
                name, value = symbol.name, symbol["st_value"]
                if name.startswith("$"):
                    if symbol["st_shndx"] in code_indices:
                        self._is_code[value] = name[1] == "t" or self._is_code.get(value, False)
                elif symbol["st_shndx"] != "SHN_UNDEF":
                    self._symbols[name] = value
                    if symbol["st_info"]["type"] == "STT_FUNC":
                        functions[value & ~1] = name
        self.functions = dict(sorted(functions.items()))
        self._function_starts = list(self.functions)

    def symbol(self, name: str) -> int:
        if name not in self._symbols:
            raise DeviceError(f"the firmware has no symbol {name}")
        return self._symbols[name]

    def is_flash(self, address: int) -> bool:
        return self.symbol("port_flash_start") <= address < self.symbol("port_flash_end")

    def function_at(self, address: int) -> str:
        """The name of the function that holds `address`, or else the address."""
        if not any(0 <= address - start < len(code) for start, code in self.code_sections):
            return f"{address:#010x}"
        index = bisect.bisect_right(self._function_starts, address)
        return self.functions[self._function_starts[index - 1]] if index else f"{address:#010x}"

    def instruction_runs(self, start: int, code: bytes) -> Iterator[tuple[int, bytes]]:
        """The parts of a code section that lie between its literal pools."""
        marks = sorted(mark for mark in self._is_code if 0 <= mark - start < len(code))
        for first, end in zip(marks, [*marks[1:], start + len(code)], strict=True):
            if self._is_code[first]:
                yield first, code[first - start : end - start]
