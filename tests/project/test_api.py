"""The headers are the one source of the C API: what is read from them, and what is refused."""

import subprocess

import pytest

from sextic.api import Api, api
from sextic.errors import InputError
from sextic.generate.api import rpc
from sextic.generate.api.public import read_api
from sextic.generate.api.sources import LIBRARY, ZEPHYR, headers_in
from sextic.library import Fields, Out
from sextic.toolchain.firmware.library import FIRMWARE

HEADERS = headers_in(FIRMWARE)
PUBLIC = "/** @return a common status. @secrecy public */\n"


def with_header(text, folder=LIBRARY):
    return HEADERS | {f"{folder}new.h": f'#include "sextic/bls.h"\n\n{text}\n'}


def test_the_stored_api_is_that_of_the_headers():
    """So each function has its return values and its class, or reading would have failed."""
    read = read_api(HEADERS)
    assert read == api(), "run `make generate`"
    assert Api.from_json(read.to_json()) == read


def test_the_compiler_agrees_on_each_value_and_type():
    def ours(entries):
        return [(name, entry) for name, entry in entries.items() if entry.header in api().headers]

    checks = [f"{name} == {c.value}" for name, c in ours(api().constants) if c.value is not None]
    same = "__builtin_types_compatible_p(__typeof__({}), {})".format
    for name, f in ours(api().functions):
        checks.append(same(name, f"{f.returns}({', '.join(p.type for p in f.parameters)})"))
    for name, t in ours(api().types):
        checks += [same(f"(({name} *)0)->{m.name}", m.type) for m in t.members]
    assert len(checks) > 250
    lines = [f'#include "sextic/{header}"' for header in api().headers]
    lines += [f'_Static_assert({check}, "{check}");' for check in checks]
    command = ["gcc", "-fsyntax-only", f"-I{FIRMWARE / 'include'}", "-DSX_WITH_OTHER_PAIRINGS=1"]
    subprocess.run([*command, "-x", "c", "-"], input="\n".join(lines), text=True, check=True)


def test_enumerators_are_evaluated():
    text = "enum { SX_A = 0x10, SX_B, SX_C = 010 | 1u << 1, SX_D = 2 * SX_B, SX_E = SX_MAX_WORDS };"
    constants = read_api(with_header(text)).constants
    assert [constants[f"SX_{name}"].value for name in "ABCDE"] == [16, 17, 10, 34, None]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("int sx_new(void);", "@return or @retval"),
        ("/** It works. @secrecy public */\nbool sx_new(void);", "@return or @retval"),
        (f"{PUBLIC}int sx_old(int a);\nint sx_new(const char *password);", "@return or @retval"),
        (f"{PUBLIC}int sx_old(int a);\n\nint sx_new(int a);", "@return or @retval"),
        ("/** @retval SX_ERR_NEW @secrecy any */\nsx_status sx_new(void);", "not a status"),
        ("void sx_new(const char *password);", "@secrecy"),
        ("/** @secrecy maybe */\nvoid sx_new(void);", "@secrecy"),
        ("/** @secrecy public */\nvoid sx_new(sx_secrecy secrecy);", "@secrecy"),
    ],
)
def test_a_function_without_its_return_values_or_its_class_is_refused(text, complaint):
    with pytest.raises(InputError, match=f"new.h: sx_new .*{complaint}"):
        read_api(with_header(text))


def test_so_is_one_of_zephyr():
    with pytest.raises(InputError, match="sx_unlock"):
        read_api(with_header("int sx_unlock(const char *password);", ZEPHYR))


def test_a_comment_has_the_statuses_of_those_that_it_refers_to():
    expected = {"SX_ERR_DECRYPTION", "SX_ERR_KIND", "SX_ERR_NOT_IN_SUBGROUP"}
    assert expected <= set(api().functions["sx_bf_decrypt"].statuses)


def test_some_function_documents_each_error():
    documented = {status for f in api().functions.values() for status in f.statuses}
    errors = {name for name in api().enum("sx_status") if not name.startswith("SX_ERR_ACCEL_")}
    assert errors - documented == {"SX_OK"}


# ---- What the firmware offers ----


def offered(headers):
    return {offer.name: " ".join(offer.words) for offer in rpc.offers(read_api(headers), headers)}


def test_a_function_is_offered_only_if_it_is_not_secret_and_a_request_can_give_it_all():
    secret = PUBLIC.replace("public", "secret")
    declarations = [
        f"{PUBLIC}sx_status sx_new(sx_context *ctx, sx_g1 *out, const sx_g2 in[], size_t count);",
        f"{secret}sx_status sx_new_key(sx_context *ctx, sx_scalar *out);",
        f"{PUBLIC}sx_status sx_new_unsized(const uint8_t *bytes);",
        f"{PUBLIC}sx_status sx_new_counted(const sx_g1 *points, size_t count);",
        f"{PUBLIC}sx_status sx_new_unlisted(const sx_bls_lines *lines);",
        f"{PUBLIC}sx_status sx_new_changed(sx_bls_key *key);",
        f"{PUBLIC}const char *sx_new_text(const sx_g1 *point);",
    ]
    found = offered(with_header("\n\n".join(declarations)))
    assert {k: v for k, v in found.items() if "_new" in k} == {"sx_new": "ctx >g1 g2* count"}


def test_no_adapter_offers_a_secret_function():
    adapters = HEADERS["app/adapters.h"] + "sx_status app_bls_sign(sx_context *ctx);\n"
    with pytest.raises(InputError, match="app_bls_sign"):
        offered(HEADERS | {"app/adapters.h": adapters})


# ---- The bindings ----


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [((0,), "2 arguments"), ((0, b"raw"), "a number as its format"), ((Out(4), 0), "its curve")],
)
def test_a_call_that_the_header_does_not_allow_never_reaches_c(library, arguments, complaint):
    with pytest.raises(TypeError, match=complaint):
        library("native").call("sx_g1_size", *arguments)


def test_members_go_in_the_order_of_the_header():
    assert Fields.of("sx_pair", {"divide": 1, "p": b"P"}).members == [b"P", 0, 0, 1]
    with pytest.raises(TypeError, match="no member r"):
        Fields.of("sx_pair", {"r": 0})
