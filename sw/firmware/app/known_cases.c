#include "known_cases.h"

#include <string.h>

#include "known_cases_data.h"
#include "sextic/bls.h"
#include "sextic/groth16.h"

#if SX_WITH_BLS && SX_WITH_BLS12_381
static sx_status load_bls(sx_context *ctx, struct known_workspace workspace)
{
    if (workspace.size < sizeof(sx_bls_key))
        return SX_ERR_LENGTH;
    return sx_bls_key_decode(ctx, workspace.memory, SX_BLS_POP, bls_key, sizeof bls_key);
}

static sx_status verify_bls(sx_context *ctx, struct known_workspace workspace, bool altered)
{
    uint8_t message[sizeof bls_message];
    memcpy(message, bls_message, sizeof message);
    message[0] ^= altered;
    return sx_bls_verify(ctx, workspace.memory, message, sizeof message, bls_signature,
                         sizeof bls_signature);
}
#endif

#if SX_WITH_GROTH16 && SX_WITH_ALT_BN128
struct groth16 {
    sx_groth16_key key;
    sx_g1 bases[GROTH16_INPUTS];
    sx_g2_lines lines[]; /* two if they fit. What is left is scratch. */
};

#define LINED (sizeof(struct groth16) + 2 * sizeof(sx_g2_lines))

static sx_status load_groth16(sx_context *ctx, struct known_workspace workspace)
{
    struct groth16 *held = workspace.memory;
    if (workspace.size < sizeof *held)
        return SX_ERR_LENGTH;
    held->key = (sx_groth16_key){.input_count = GROTH16_INPUTS, .bases = held->bases};
    if (workspace.size >= LINED)
        held->key.lines = held->lines;
    return sx_groth16_key_load(ctx, &held->key, SX_FORMAT_RAW, groth16_key, sizeof groth16_key);
}

static sx_status verify_groth16(sx_context *ctx, struct known_workspace workspace, bool altered)
{
    const struct groth16 *held = workspace.memory;
    sx_scalar inputs[GROTH16_INPUTS];
    for (size_t i = 0; i < GROTH16_INPUTS; i++) {
        uint8_t bytes[sizeof groth16_inputs / GROTH16_INPUTS];
        memcpy(bytes, groth16_inputs + i * sizeof bytes, sizeof bytes);
        bytes[sizeof bytes - 1] ^= altered && i == 0;
        const sx_status status = sx_scalar_decode(ctx, &inputs[i], bytes, sizeof bytes);
        if (status != SX_OK)
            return status;
    }
    const size_t used = (held->key.lines ? LINED : sizeof *held) / sizeof(uint32_t);
    const sx_scratch scratch = {(uint32_t *)workspace.memory + used,
                                workspace.size / sizeof(uint32_t) - used};
    return sx_groth16_verify_vartime(ctx, &held->key, inputs, GROTH16_INPUTS, SX_FORMAT_RAW,
                                     groth16_proof, sizeof groth16_proof, &scratch);
}
#endif

const struct known_case known_cases[KNOWN_CASES] = {
#if !SX_WITH_BLS
    {.name = "bls", .missing = "BLS signatures (SX_WITH_BLS)"},
#elif !SX_WITH_BLS12_381
    {.name = "bls", .missing = "the curve bls12_381"},
#else
    {"bls", NULL, &sx_bls12_381, sizeof(sx_bls_key), 0, SX_ERR_SIGNATURE, load_bls, verify_bls},
#endif
#if !SX_WITH_GROTH16
    {.name = "groth16", .missing = "Groth16 (SX_WITH_GROTH16)"},
#elif !SX_WITH_ALT_BN128
    {.name = "groth16", .missing = "the curve alt_bn128"},
#else
    {"groth16", NULL, &sx_alt_bn128, sizeof(struct groth16), LINED, SX_ERR_PROOF, load_groth16,
     verify_groth16},
#endif
};

const char *known_check(const struct known_case *known, sx_context *ctx,
                        struct known_workspace workspace, uint32_t (*counter)(void),
                        uint32_t *cycles)
{
    if (known->missing)
        return "this build lacks the case";
    if (workspace.size < known->least_workspace)
        return "the workspace is too small";
    sx_status status = known->load(ctx, workspace);
    if (status != SX_OK)
        return sx_status_text(status);

    /* This goes first, so that an accelerator has recorded its routines before the timed run. */
    status = known->verify(ctx, workspace, true);
    if (status != known->refusal)
        return status == SX_OK ? "the altered case was accepted" : sx_status_text(status);

    const uint32_t start = counter ? counter() : 0;
    status = known->verify(ctx, workspace, false);
    if (counter)
        *cycles = counter() - start;
    if (status == known->refusal)
        return "the valid case was refused";
    return status == SX_OK ? NULL : sx_status_text(status);
}
