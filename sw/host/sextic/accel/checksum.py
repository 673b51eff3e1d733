"""The checksum that a driver keeps of its traffic, and writes to CHECK."""

from sextic.accel import registers

_SUMMED = {r.offset for r in registers.REGISTERS if r.summed}
_SHAPE = {r.offset for r in (registers.DATAPATH, registers.MEMORY, registers.TIMING)}


def step(total: int, word: int) -> int:
    signed = total - (total >> 31 << 32)
    return (word ^ total << 1 ^ signed >> registers.SUM_SHIFT) & 0xFFFFFFFF


class Checksum:
    """Follows a bus, on which DATAPATH, MEMORY and TIMING must be read before the first claim."""

    def __init__(self) -> None:
        self._shape: dict[int, int] = {}
        self.reset()

    def reset(self, checked: bool = False) -> None:
        self.enabled, self._total, self._token = checked, 0, 0

    @property
    def claim(self) -> int:
        """The word that CHECK would accept now."""
        datapath, memory, timing = self._shape.values()
        return self._total ^ self._token ^ datapath ^ memory ^ timing

    def follow(self, offset: int, written: int | None, read: int = 0) -> None:
        """One access, which is a read if `written` is None."""
        if written is None:
            if offset == registers.OUTPUT.offset:
                self._total = step(self._total, read)
            elif offset in _SHAPE:
                self._shape[offset] = read
        elif offset in _SUMMED:
            self._total = step(self._total, written ^ offset)
        elif offset == registers.CHECK.offset:
            self._total = 0
        elif offset == registers.TOKEN.offset:
            self._token = written
        elif offset == registers.CONTROL.offset and registers.CONTROL["RESET"].get(written):
            self.reset(bool(registers.CONTROL["CHECKED"].get(written)))
