#include <sextic/bls.h>

static sx_context ctx;
static sx_bls_key key;

#ifdef OWN_TRANSPORT /* made without the library's help, for a bus on which nothing answers */
static bool put(void *link, uint32_t offset, const uint32_t *words, size_t count)
{
    (void)link, (void)offset, (void)words, (void)count;
    return false;
}

static bool get(void *link, uint32_t offset, uint32_t *words, size_t count)
{
    return put(link, offset, words, count);
}

static const sx_transport transport = {.write = put, .read = get};
#define TRANSPORT &transport
#else
#define TRANSPORT NULL
#endif

sx_status set_up(const uint8_t *public_key)
{
    const sx_status status = sx_init(&ctx, &sx_bls12_381, TRANSPORT, 0);
    return status ? status : sx_bls_key_decode(&ctx, &key, SX_BLS_BASIC, public_key, 48);
}

sx_status verify(const uint8_t *message, size_t size, const uint8_t *signature)
{
    return sx_bls_verify(&ctx, &key, message, size, signature, 96);
}
