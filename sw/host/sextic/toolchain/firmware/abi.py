"""What the host must ask each build, as it depends on the options and the processor."""

from sextic.api import api

_FOR_HOST = '__attribute__((section(".abi"), used)) const uint32_t'


def abi_source() -> str:
    """C that defines `abi_sizeof_<type>` as a word for the host to read."""
    headers, types = api().headers, api().types
    lines = [f'#include "sextic/{header}"' for header in headers]
    sized = [name for name, c_type in types.items() if c_type.header in headers]
    for name in sized:
        line = f"{_FOR_HOST} abi_sizeof_{name} = sizeof({name});"
        lines.append(f"#ifdef __linux__\n{line}\n#endif" if types[name].header == "uio.h" else line)
    return "\n".join(lines) + "\n"
