/*
 * Public-key encryption with keyword search: anyone labels a message with a hidden keyword, and a
 * server finds the labels for which it was given a trapdoor. The scheme is that of Chen, Lim, Ling,
 * Wang and Wee (Pairing 2012), and rests on SXDH.
 *
 * - The server can make labels too, and so find a trapdoor's keyword by guessing.
 * - A trapdoor never expires, so put a date in the keyword.
 * - A label neither encrypts its message nor is bound to it, and does not say who made it.
 * - The published method sends a random message beside its encryption. A label has only a hash of
 *   the mask that those imply.
 *
 * Besides the statuses given here, a call returns those of unpack() and of the library.
 */
#ifndef KEYWORD_SEARCH_H
#define KEYWORD_SEARCH_H

#include "wire.h"

/* The recipient's key pair. */
sx_status ks_setup(sx_context *ctx, wire *secret, wire *recipient, const sx_random *random);

/* A sender needs no pairing. */
sx_status ks_label(sx_context *ctx, wire *label, const wire *recipient, const void *keyword,
                   size_t size, const sx_random *random);

/* Send it to the server in private: whoever holds it can test guesses of its keyword. */
sx_status ks_trapdoor(sx_context *ctx, wire *trapdoor, const wire *secret, const void *keyword,
                      size_t size, const sx_random *random);

/* SX_ERR_DECRYPTION unless both are for one keyword and one recipient. */
sx_status ks_matches(sx_context *ctx, const wire *trapdoor, const wire *label);

#endif
