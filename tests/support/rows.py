"""Images that hold nothing but the row kernels, of every width, and how to call them."""

from pathlib import Path

from sextic.reference import CURVES
from sextic.reference.fields import words_for
from sextic.toolchain.firmware.cores import CORES, core_image
from sextic.toolchain.firmware.library import FIRMWARE, Variant
from support.checks import kernels

# A core for each different code. The M23's is the M0+'s, and RV32IMAC's only compresses RV32IM's.
ROW_CORES = ("m0plus", "m3", "m33+nodsp", "rv32im")
WIDTHS = {words_for(curve.p): curve.p for curve in CURVES.values()}

_SRC, _HERE = FIRMWARE / "src", Path(__file__).parent
_ROUTINES = ("sx_fp_add_rows", "sx_fp_sub_rows", "sx_accumulate", "sx_fold")
_PLANTED = ("branch", "address", "long_multiply")
_IN_C = ("fp_add_scaled", "fp_sub_scaled", "fp_mul", "fp_dot", "fp2_mul", "fp2_dot", "fp2_sqr")


def rows_image(name):
    sources = [_SRC / "engine/soft/rows.c", _SRC / "engine/soft/composed.c", _SRC / "math/words.c"]
    sources += [_SRC / f"generated/rows_{CORES[name].kernels}.S", *sorted(_HERE.glob("rows_*.c"))]
    kept = [f"{routine}_{n}" for routine in _ROUTINES for n in WIDTHS]
    kept += [*(f"sx_{kernel}_rows" for kernel in _IN_C), "sx_fp2_mul_fp_composed"]
    kept += ["rows_field", "rows_field_bytes", *(f"planted_{fault}" for fault in _PLANTED)]
    flags = [f"-I{FIRMWARE / 'include'}", f"-I{_SRC}"]
    variant = Variant(sources=sources, only=kept, flags=flags, root=_HERE)
    return core_image(CORES[name], None, variant)


class RowKernels(kernels.Kernels):
    def __init__(self, machine, p):
        super().__init__(machine, p, p - 1)
        routines = (machine.symbol(f"{routine}_{self.n}") for routine in _ROUTINES)
        self.fp = machine.call("rows_field", self.table, self.n, *routines).value
        size = machine.read(machine.symbol("rows_field_bytes"), 4)
        self.fp2 = self.fp + int.from_bytes(size, "little")

    def function(self, name):
        if name in ("fp_add", "fp_sub"):
            return f"sx_{name}_rows_{self.n}"
        return f"sx_{name}_{'rows' if name in _IN_C else 'composed'}"

    def check(self, name, *arguments, **options):
        self.field = self.fp2 if name.startswith("fp2") else self.fp
        super().check(name, *arguments, **options)
