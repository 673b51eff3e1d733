"""Calls that make or load packets, the byte formats of sextic/packet.h."""

import hashlib

from sextic.api import api
from sextic.errors import InputError
from sextic.library import Library
from sextic.library.context import Argument, converted
from sextic.library.operands import Data, as_bytes
from sextic.machine import Timed
from sextic.protocols.hashing import Message, parts

KEY_BYTES = api().value("SX_KEY_BYTES")
_FAR_TOO_LONG = 4096


def contents(library: Library, struct: bytes) -> bytes:
    """The bytes in use of an sx_packet, or of a struct that starts with one."""
    word = library.pointer_bytes
    return struct[word : word + int.from_bytes(struct[:word], "little")]


def produce(library: Library, function: str, *arguments: Argument) -> Timed[bytes]:
    """Calls a function whose output is a packet."""
    made = library.make(function, *arguments)
    return converted(made, lambda struct: contents(library, struct))


def load(library: Library, c_type: str, packet: Data) -> Timed[bytes]:
    """Checks a packet, and returns the struct that it stands for."""
    return library.make(f"{c_type}_load", *sized(library, packet))


def sized(library: Library, packet: Data) -> tuple[bytes, int]:
    """A packet as two arguments. A huge one is refused here, as a modelled chip has no room."""
    packet = as_bytes(packet, "a packet")
    if len(packet) > _FAR_TOO_LONG:
        raise library.refusal("SX_ERR_LENGTH")
    return packet, len(packet)


def block(value: Data, name: str) -> bytes:
    """An argument of KEY_BYTES, whose size C takes on trust."""
    data = as_bytes(value, name)
    if len(data) != KEY_BYTES:
        raise InputError(f"{name} must have {KEY_BYTES} bytes, not {len(data)}")
    return data


def digest(message: Message) -> bytes:
    """The SHA-256 that signers and verifiers take in place of a message."""
    state = hashlib.sha256()
    for piece in parts(message):
        state.update(piece)
    return state.digest()
