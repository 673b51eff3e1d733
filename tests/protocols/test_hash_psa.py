"""The PSA adapter, against a stand-in that keeps the rules of the specification."""

import hashlib
import subprocess

from py_ecc.bls.hash import expand_message_xmd

from sextic.toolchain.firmware.library import C_FLAGS, FIRMWARE

# It hands the work to the library's own SHA-256, and fails its n-th call on request.
HEADER = """
#include <stddef.h>
#include <stdint.h>
typedef int32_t psa_status_t;
typedef struct { void *state; } psa_hash_operation_t;
#define PSA_SUCCESS ((psa_status_t)0)
#define PSA_ALG_SHA_256 0x02000009u
psa_hash_operation_t psa_hash_operation_init(void);
psa_status_t psa_hash_setup(psa_hash_operation_t *, uint32_t);
psa_status_t psa_hash_update(psa_hash_operation_t *, const uint8_t *, size_t);
psa_status_t psa_hash_finish(psa_hash_operation_t *, uint8_t *, size_t, size_t *);
psa_status_t psa_hash_abort(psa_hash_operation_t *);
"""
PLATFORM = """
#define sx_sha256_start own_start
#define sx_sha256_update own_update
#define sx_sha256_finish own_finish
#include "hash/sha256.c"
const char SX_ABI_SHA256_ = 0; /* the platform is a second library, with its own option */
#include <assert.h>
#include <psa/crypto.h>
#include <stdlib.h>
int countdown, active;
psa_hash_operation_t psa_hash_operation_init(void) { return (psa_hash_operation_t){0}; }
psa_status_t psa_hash_setup(psa_hash_operation_t *op, uint32_t algorithm) {
    assert(!op->state && algorithm == PSA_ALG_SHA_256);
    if (!--countdown) return -132;
    own_start(op->state = malloc(sizeof(sx_sha256)));
    return active++, 0;
}
psa_status_t psa_hash_update(psa_hash_operation_t *op, const uint8_t *bytes, size_t size) {
    assert(op->state);
    own_update(op->state, bytes, size);
    return --countdown ? 0 : -132;
}
psa_status_t psa_hash_abort(psa_hash_operation_t *op) {
    active -= op->state != NULL;
    free(op->state);
    return op->state = NULL, 0;
}
psa_status_t psa_hash_finish(psa_hash_operation_t *op, uint8_t *out, size_t room, size_t *size) {
    assert(op->state && room >= 32);
    if (!--countdown) return -132;
    own_finish(op->state, out);
    return *size = 32, psa_hash_abort(op);
}
"""
PROGRAM = """
#include <assert.h>
#include <stdio.h>
#include "sextic/hash.h"
extern int countdown, active;
int main(void) {
    uint8_t out[40], tag[256] = {0};
    static sx_hash unstarted;
    assert(sx_hash_to_bytes(out, sizeof out, &unstarted, SX_TEXT("T")) == SX_ERR_ARGUMENT);
    for (int failing = 1;; failing++) {
        sx_hash message;
        countdown = failing;
        sx_hash_start(&message);
        sx_hash_update(&message, SX_TEXT("abc"));
        const sx_status status = sx_hash_to_bytes(out, sizeof out, &message, tag, sizeof tag);
        assert(!active && status == (countdown > 0 ? SX_OK : SX_ERR_HASH));
        if (status == SX_OK) return failing < 10 || !fwrite(out, sizeof out, 1, stdout);
    }
}
"""


def test_it_hashes_and_each_failure_is_reported_without_a_leak(tmp_path):
    (tmp_path / "psa").mkdir()
    for name, text in {"psa/crypto.h": HEADER, "platform.c": PLATFORM, "main.c": PROGRAM}.items():
        (tmp_path / name).write_text(text)
    src = FIRMWARE / "src"
    gcc = ["gcc", *C_FLAGS, "-I.", f"-I{FIRMWARE / 'include'}", f"-I{src}", "-ffunction-sections"]
    subprocess.run([*gcc, "-c", "platform.c"], cwd=tmp_path, check=True)
    helpers = [src / name for name in ("abi.c", "wipe.c", "burn.c", "math/stack.c")]
    files = ["main.c", "platform.o", *helpers, *src.glob("hash/*.c")]
    subprocess.run(
        [*gcc, "-DSX_SHA256_PSA=1", "-Wl,--gc-sections", *files], cwd=tmp_path, check=True
    )
    output = subprocess.run([tmp_path / "a.out"], capture_output=True, check=True).stdout
    short_tag = hashlib.sha256(b"H2C-OVERSIZE-DST-" + bytes(256)).digest()
    assert output == expand_message_xmd(b"abc", short_tag, 40, hashlib.sha256)
