"""What `ibe` and `ibs` share: identities, key files, and the actions `setup` and `extract`."""

import argparse
import hashlib
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from sextic.cli.documents import describe
from sextic.cli.files import refuse_existing
from sextic.cli.options import Commands, open_backend
from sextic.cli.protocol import add_action, add_protocol, choose_curve, report, warn_if_weak
from sextic.cli.records import Record, checksum, read_record, write_record
from sextic.cli.results import steady
from sextic.cli.terminal import is_invisible
from sextic.errors import InputError, naming
from sextic.library import Library
from sextic.protocols.authority import Authority, Scheme
from sextic.protocols.envelope import MAX_FIELD_BYTES

_FINGERPRINT_BYTES = 16
_T = TypeVar("_T")


@dataclass(frozen=True)
class KeyFile:
    record: Record
    scheme: Scheme
    packet: bytes

    def load(self, library: Library, loader: Callable[[Library, bytes], _T]) -> _T:
        with naming(f'{self.record.source}: "packet"'):
            return loader(library, self.packet)


@dataclass(frozen=True)
class SchemeCommand:
    """A command, and its schemes. The first is the default."""

    name: str
    schemes: Sequence[Scheme]

    def read(self, file: str, role: str) -> KeyFile:
        """`role` is "master-key", "parameters" or "private-key"."""
        record = read_record(file, f"{self.name}-{role}")
        name = record.text("scheme")
        for scheme in self.schemes:
            if scheme == name:
                return KeyFile(record, scheme, record.checked("packet"))
        known = " or ".join(self.schemes)
        raise InputError(f'{record.source}: "scheme" is {describe(name)}, not {known}')

    def register(self, commands: Commands, summary: str) -> Commands:
        """Adds the command with `setup` and `extract`, and returns its actions."""
        example = f"sextic {self.name} setup --master master.json --params params.json"
        actions = add_protocol(commands, self.name, summary, example)
        setup = add_action(
            actions,
            "setup",
            "make an authority's master key and public parameters",
            example,
            self._setup,
        )
        setup.add_argument("--master", metavar="FILE", required=True, help="the secret to write")
        setup.add_argument(
            "--params", metavar="FILE", required=True, help="the public file to write"
        )
        setup.add_argument(
            "--scheme", choices=self.schemes, default=self.schemes[0], help="default: %(default)s"
        )
        extract = add_action(
            actions,
            "extract",
            "make the private key of an identity",
            f"sextic {self.name} extract --master master.json --identity bob --out bob.json",
            self._extract,
        )
        extract.add_argument("--master", metavar="FILE", required=True, help="the master key")
        add_identity(extract, "the key's owner")
        extract.add_argument("--out", metavar="FILE", required=True, help="the secret to write")
        return actions

    def _setup(self, options: argparse.Namespace) -> int:
        refuse_existing(options.master, options.params)
        if Path(options.master).resolve() == Path(options.params).resolve():
            raise InputError("--master and --params must be different files")
        curve = choose_curve(options)
        warn_if_weak(curve)
        with closing(open_backend(options)) as library:
            authority = Authority.generate(library, options.scheme)
            parameters = authority.parameters().value
        shared = {"scheme": options.scheme, "authority": fingerprint(parameters)}
        public, secret = shared | {"packet": parameters}, shared | {"packet": authority.master}
        write_record(options.params, f"{self.name}-parameters", curve, public, secret=False)
        try:
            write_record(options.master, f"{self.name}-master-key", curve, secret, secret=True)
        except BaseException:  # what was encrypted to these could never be opened
            Path(options.params).unlink()
            raise
        report(options, shared, None)
        return 0

    def _extract(self, options: argparse.Namespace) -> int:
        refuse_existing(options.out)
        identity, master = identity_of(options), self.read(options.master, "master-key")
        curve = choose_curve(options, master.record)
        warn_if_weak(curve)
        with closing(open_backend(options)) as library:
            authority = Authority(library, master.scheme, master.packet)
            parameters = master.load(library, lambda *_: authority.parameters().value)
            mark = checked_fingerprint(master, parameters)
            key = steady(options.backend, lambda: authority.extract(identity))
        public: dict[str, bytes | str] = {"scheme": master.scheme, "authority": mark}
        public["identity"] = identity.decode()
        members = public | {"packet": key.value, "checksum": checksum(key.value)}
        write_record(options.out, f"{self.name}-private-key", curve, members, secret=True)
        report(options, public, key.cycles)
        return 0


def fingerprint(parameters: bytes) -> bytes:
    return hashlib.sha256(parameters).digest()[:_FINGERPRINT_BYTES]


def checked_fingerprint(file: KeyFile, parameters: bytes) -> bytes:
    """A changed digit can leave a valid key, but another authority's."""
    if file.record.hex("authority") != fingerprint(parameters):
        raise InputError(f'{file.record.source} is damaged: "packet" does not fit "authority"')
    return fingerprint(parameters)


def add_identity(parser: argparse.ArgumentParser, whose: str) -> None:
    parser.add_argument(
        "--identity", metavar="TEXT", required=True, help=f"{whose}; upper and lower case differ"
    )
    parser.add_argument(
        "--allow-invisible-characters",
        action="store_true",
        help="take an identity that may look like another one, such as one with U+200B",
    )


def identity_of(options: argparse.Namespace) -> bytes:
    """UTF-8 in NFC, so that it does not matter how a keyboard composes an accent."""
    text = unicodedata.normalize("NFC", options.identity)
    if not text:
        raise InputError("--identity is empty")
    if text != text.strip():
        raise InputError("--identity starts or ends with white space")
    if text[0] == "\ufeff" or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise InputError("--identity has a control character or a byte-order mark, or is not UTF-8")
    if (hidden := next(filter(is_invisible, text), "")) and not options.allow_invisible_characters:
        raise InputError(
            f"--identity has the invisible character U+{ord(hidden):04X} at position "
            f"{text.index(hidden) + 1}, so it looks like another identity. Remove it, or add "
            "--allow-invisible-characters if the key's identity has it"
        )
    if len(encoded := text.encode()) > MAX_FIELD_BYTES:
        raise InputError(f"--identity is too long: the limit is {MAX_FIELD_BYTES} bytes")
    return encoded
