"""What the host must ask each build, as it depends on the options and the processor."""

from sextic.api import api

_FOR_HOST = '__attribute__((section(".abi"), used)) const uint32_t'


def abi_source() -> str:
    """C that defines `abi_sizeof_<type>` as a word for the host to read."""
    headers, types = api().headers, api().types
    lines = [f'#include "sextic/{header}"' for header in headers]
    sized = [name for name, c_type in types.items() if c_type.header in headers]
    lines += [f"{_FOR_HOST} abi_sizeof_{name} = sizeof({name});" for name in sized]
    return "\n".join(lines) + "\n"
