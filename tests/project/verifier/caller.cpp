#include <sextic/sextic.h>

#ifndef __ARM_ARCH_8M_MAIN__
#error "the toolchain file's processor did not reach C++"
#endif

bool start(sx_context &ctx)
{
    return ::sx_init(&ctx, &sx_bls12_381, nullptr, 0) == SX_OK &&
           sx_init(&ctx, &sx_bls12_381, NULL, 0) == SX_OK;
}
