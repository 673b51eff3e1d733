/* Returns 0 if e(2 P, Q) = e(P, 2 Q), and that is not e(P, Q). */
#include <sextic/sextic.h>
#include <sextic/uio.h>

_Static_assert(SX_MAX_WORDS == WORDS && SX_WITH_ACCELERATOR == ACCELERATOR,
               "the library's options did not reach its caller");

int main(void)
{
    static sx_context ctx;
    sx_g1 p, p2;
    sx_g2 q, q2;
#ifdef __linux__
    sx_transport transport;
    sx_uio uio;
    if (sx_transport_uio(&transport, &uio, "") != SX_UIO_MISSING)
        return 4;
#endif
    if (sx_init(&ctx, &sx_bn254n, NULL, 0) || sx_g1_generator(&ctx, &p) ||
        sx_g2_generator(&ctx, &q) || sx_g1_add(&ctx, &p2, &p, &p, SX_PUBLIC) ||
        sx_g2_add(&ctx, &q2, &q, &q, SX_PUBLIC))
        return 1;
    sx_pair pairs[] = {{.p = &p2, .q = &q}, {.p = &p, .q = &q2, .divide = true}};
    if (sx_pairing_check(&ctx, pairs, 2, SX_PUBLIC) != SX_OK)
        return 2;
    pairs[1].q = &q;
    return sx_pairing_check(&ctx, pairs, 2, SX_PUBLIC) == SX_ERR_NOT_ONE ? 0 : 3;
}
