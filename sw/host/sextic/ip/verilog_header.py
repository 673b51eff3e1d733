"""The register map as Verilog constants, for benches and for masters in logic."""

from sextic.accel.registers import REGISTERS
from sextic.ip.block import NOTICE


def text() -> str:
    lines = [f"// {NOTICE}", "// Include it in a module. A field is its bits, in place."]
    lines += [f"localparam [11:0] SX_REG_{r.name} = 12'h{r.offset:03x};" for r in REGISTERS]
    lines += [
        f"localparam [31:0] SX_{r.name}_{field.name} = 32'h{field.put(field.mask):08x};"
        for r in REGISTERS
        for field in r.fields
    ]
    return "\n".join(lines) + "\n"
