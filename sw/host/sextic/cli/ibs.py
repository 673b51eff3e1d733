"""`sextic ibs`: identity-based signatures by BLMQ."""

import argparse
import unicodedata
from contextlib import closing

from sextic.cli.authority import (
    KeyFile,
    SchemeCommand,
    add_identity,
    checked_fingerprint,
    identity_of,
)
from sextic.cli.documents import hex_bytes, parse_json, read_text, source_name
from sextic.cli.files import one_standard_input
from sextic.cli.options import Commands, open_backend
from sextic.cli.protocol import (
    add_action,
    add_message,
    choose_curve,
    message_of,
    report,
    verdict,
)
from sextic.cli.results import steady
from sextic.errors import InputError, naming
from sextic.protocols.ibs import Signer, Verifier
from sextic.protocols.packets import digest

_IBS = SchemeCommand("ibs", ("blmq",))


def register(commands: Commands) -> None:
    actions = _IBS.register(commands, "sign as an identity, and verify that, by BLMQ")
    sign = add_action(
        actions,
        "sign",
        "sign a message, and print the signature",
        "sextic ibs sign --key bob.json --message-file notes.txt > notes.sig",
        _sign,
    )
    sign.add_argument("--key", metavar="FILE", required=True, help="the private key")
    verify = add_action(
        actions,
        "verify",
        "check that an identity signed a message",
        "sextic ibs verify --params params.json --identity bob --message-file notes.txt "
        "--signature-file notes.sig",
        _verify,
    )
    verify.add_argument("--params", metavar="FILE", required=True, help="the public parameters")
    add_identity(verify, "the signer")
    forms = verify.add_mutually_exclusive_group(required=True)
    forms.add_argument("--signature", metavar="HEX", help="the signature")
    forms.add_argument("--signature-file", metavar="FILE", help="what `sign` printed")
    for parser in (sign, verify):
        add_message(parser)


def _sign(options: argparse.Namespace) -> int:
    one_standard_input(options.key, options.message_file)
    key = _IBS.read(options.key, "private-key")
    choose_curve(options, key.record)
    hashed = digest(message_of(options))
    with closing(open_backend(options)) as library:
        signer = key.load(library, Signer)
        _check_owner(key)
        signature = steady(options.backend, lambda: signer.sign_digest(hashed))
    report(options, {"signature": signature.value}, signature.cycles)
    return 0


def _check_owner(key: KeyFile) -> None:
    """Any digest of an identity loads, so in a file without a checksum only this shows damage."""
    record = key.record
    if "checksum" in record.members or "identity" not in record.members:
        return
    identity = unicodedata.normalize("NFC", record.text("identity"))
    owner = f"SEXTIC1-BLMQ-ID\0{record.curve.name}\0{identity}"
    if digest(owner.encode(errors="replace")) not in key.packet:
        raise InputError(
            f'{record.source} is damaged: "packet" does not fit "identity". '
            'If you edited "identity" yourself, restore or remove it'
        )


def _verify(options: argparse.Namespace) -> int:
    one_standard_input(options.params, options.message_file, options.signature_file)
    identity, parameters = identity_of(options), _IBS.read(options.params, "parameters")
    choose_curve(options, parameters.record)
    source = "--signature" if options.signature is not None else source_name(options.signature_file)
    with naming(source):
        signature = _signature(options)
    hashed = digest(message_of(options))
    with closing(open_backend(options)) as library:
        verifier = parameters.load(library, Verifier)
        checked_fingerprint(parameters, parameters.packet)
        with naming(source):
            result = steady(
                options.backend, lambda: verifier.verify_digest(identity, hashed, signature)
            )
    return verdict(options, result.value, result.cycles)


def _signature(options: argparse.Namespace) -> bytes:
    text = options.signature if options.signature is not None else read_text(options.signature_file)
    if not text.lstrip().startswith(("{", '"')):
        return hex_bytes(text, "the signature")
    document = parse_json(text)
    if isinstance(document, dict) and "signature" not in document:
        raise InputError('the object has no key "signature". Are files swapped?')
    return hex_bytes(
        document["signature"] if isinstance(document, dict) else document, "the signature"
    )
