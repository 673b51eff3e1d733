/*
 * The only way in for a transport, and the only strong reference to the accelerator's engine. It
 * has a file of its own, so that a linker takes neither from the archive unless it is called.
 */
#include "api/start.h"

sx_status(sx_init)(sx_context *ctx, const sx_curve *curve, const sx_transport *transport,
                   unsigned options)
{
    return sx_start(ctx, curve, transport, options, SX_ENGINES(warm_up));
}
