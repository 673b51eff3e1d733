/* The least that a verifier of BLS signatures links. `make cores` measures it on each core. */
#include "sextic/bls.h"
#include "sextic/sextic.h"

#include "known_cases_data.h"

static sx_context context;
static sx_bls_key key;

sx_status verify_only_read_key(void)
{
    const sx_status status = sx_init(&context, &sx_bls12_381, NULL, 0);
    return status ? status : sx_bls_key_decode(&context, &key, SX_BLS_POP, bls_key, sizeof bls_key);
}

/* The signature is that of the whole message, so it holds only if nothing is `cut` from its end. */
sx_status verify_only_verify(size_t cut)
{
    return sx_bls_verify(&context, &key, bls_message, sizeof bls_message - cut, bls_signature,
                         sizeof bls_signature);
}
