#include "engine/accel/session.h"

#define OLDEST_MINOR 2 /* an older device has no scripts, and may have no checks */

static const uint32_t zeros[SX_MAX_BUS_WORDS];
static const uint32_t one[SX_MAX_BUS_WORDS] = {1};

static void send(sx_device *d, uint32_t op, uint32_t r, uint32_t a, uint32_t b)
{
    sx_device_command(d, sx_instruction(op, r, a, b));
}

SX_NOINLINE static void input_integers(sx_device *d, const struct sx_curve *curve,
                                       const uint32_t *words, size_t count)
{
    const size_t n = curve->p.words;
    if (d->bus_words == n) {
        sx_device_input(d, words, count * n);
        return;
    }
    for (; count--; words += n) {
        sx_device_input(d, words, n);
        sx_device_input(d, zeros, d->bus_words - n);
    }
}

static void load_as_is(sx_device *d, const struct sx_curve *curve, uint32_t r,
                       const uint32_t *words)
{
    send(d, SX_OP_LOAD, r, 0, 0);
    input_integers(d, curve, words, 1);
}

static void output_integers(sx_device *d, const struct sx_curve *curve, uint32_t *words,
                            size_t count)
{
    const size_t n = curve->p.words;
    if (d->bus_words == n) { /* in one transfer, which counts on a link */
        sx_device_output(d, words, count * n);
        return;
    }
    for (; count--; words += n) {
        uint32_t padded[SX_MAX_BUS_WORDS];
        sx_device_output(d, padded, d->bus_words);
        sx_words_copy(words, padded, n);
    }
}

void sx_session_load(sx_device *d, const struct sx_curve *curve, sx_handle r, sx_handle spare,
                     const uint32_t *words, unsigned degree, unsigned count)
{
    /* Commands go first, as many as the queue holds, so that a link carries two long bursts. */
    const size_t batch = sx_most(d->queue_size / 4u, 1);
    for (size_t done = 0, now; done < count; done += now) {
        now = sx_least(batch, count - done);
        d->loading = true;
        for (uint32_t x = r + (uint32_t)done; x < r + done + now; x++) {
            send(d, SX_OP_LOAD, x, 0, 0);
            if (degree == 2) {
                send(d, SX_OP_LOAD, spare, 0, 0);
                send(d, SX_OP_MULXI, x, x, spare);
            }
            send(d, SX_OP_MULFP, x, x, SX_R_SQUARED);
        }
        d->loading = false;
        input_integers(d, curve, words + done * degree * curve->p.words, now * degree);
    }
}

static bool is_zero_vartime(const uint32_t *words, size_t count)
{
    while (count && !*words++)
        count--;
    return !count;
}

void sx_session_load_public(sx_device *d, const struct sx_curve *curve, sx_handle r,
                            sx_handle spare, const uint32_t *words, unsigned degree)
{
    const size_t n = curve->p.words;
    const bool real = !is_zero_vartime(words, n);
    const bool imaginary = degree == 2 && !is_zero_vartime(words + n, n);
    if (real && imaginary) {
        sx_session_load(d, curve, r, spare, words, 2, 1);
    } else if (real || imaginary) {
        sx_session_load(d, curve, r, spare, real ? words : words + n, 1, 1);
        if (imaginary)
            send(d, SX_OP_MULXI, r, SX_ZERO, r);
    } else {
        send(d, SX_OP_MOV, r, SX_ZERO, 0);
    }
}

void sx_session_store(sx_device *d, const struct sx_curve *curve, uint32_t *words, sx_handle spare,
                      sx_handle a, unsigned degree, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        send(d, SX_OP_MULFP, spare + i, a + i, SX_PLAIN_ONE);
    /* Ask for one integer or what the output queue holds, or both queues could fill and wait. */
    const size_t batch = sx_most(d->output_size / d->bus_words, 1), total = count * degree;
    for (size_t done = 0, now; done < total && d->status == SX_OK; done += now) {
        now = sx_least(batch, total - done);
        for (size_t i = done; i < done + now; i++) {
            const uint32_t x = spare + (uint32_t)(i / degree);
            if (i % degree)
                send(d, SX_OP_IMAG, x, x, 0);
            send(d, SX_OP_STORE, 0, x, 0);
        }
        output_integers(d, curve, words + done * curve->p.words, now);
    }
}

SX_NOINLINE static uint16_t capacity(uint32_t log2, uint32_t most)
{
    return (uint16_t)(log2 < 16 && 1u << log2 < most ? 1u << log2 : most);
}

static void probe(sx_device *d, const struct sx_curve *curve)
{
    const struct sx_modulus *p = &curve->p;
    if (sx_device_get(d, SX_REG_ID) != SX_ID_VALUE)
        sx_device_fail(d, SX_ERR_ACCEL_ABSENT);
    const uint32_t version = sx_device_get(d, SX_REG_VERSION);
    if (SX_FIELD(version, VERSION_MAJOR) != SX_VERSION_MAJOR ||
        SX_FIELD(version, VERSION_MINOR) < OLDEST_MINOR)
        sx_device_fail(d, SX_ERR_ACCEL_VERSION);
    const uint32_t datapath = sx_device_get(d, SX_REG_DATAPATH);
    const uint32_t memory = sx_device_get(d, SX_REG_MEMORY);
    const uint32_t timing = sx_device_get(d, SX_REG_TIMING);
    d->shape = datapath ^ memory ^ timing;
    const uint32_t per_word = SX_FIELD(datapath, DATAPATH_WORD_BITS) / 32;
    if (per_word < 1 || per_word > 8) {
        sx_device_fail(d, SX_ERR_ACCEL_VERSION);
        return;
    }

    const uint32_t words = (p->words + per_word - 1) / per_word;
    d->words = (uint8_t)(words < 2 ? 2 : words);
    d->bus_words = (uint8_t)(d->words * per_word);
    d->registers =
        (uint16_t)sx_least(SX_FIELD(datapath, DATAPATH_REGISTERS), SX_OPERAND_OFFSET_MASK + 1);
    d->max_words = SX_FIELD(datapath, DATAPATH_MAX_WORDS);
    d->program_size = capacity(SX_FIELD(memory, MEMORY_PROGRAM), SX_INSN_ADDRESS_MASK + 1);
    if (d->program_size == 1 || d->registers < SX_PAIRING_REGISTERS + SX_ROUTINE_REGISTERS)
        d->program_size = 0;
    sx_reserve_for_routines(d, SX_ROUTINE_REGISTERS);
    d->scripts_start = (uint16_t)sx_least(d->program_size, SX_ROOM_FOR_ROUTINES(curve));
    d->queue_size = capacity(SX_FIELD(memory, MEMORY_QUEUE), SX_STATUS_QUEUE_FREE_MASK);
    d->output_size = capacity(SX_FIELD(memory, MEMORY_OUTPUT), SX_STATUS_OUTPUT_COUNT_MASK);
    d->add_delay = SX_FIELD(timing, TIMING_ADD);
    d->mul_delay = SX_FIELD(timing, TIMING_MUL);
    d->pass_delay = SX_FIELD(timing, TIMING_PASS);

    /* A sum of k products reduces into [-p, p) only while 2 k p <= R. */
    const uint32_t top = d->bus_words == p->words ? p->value[p->words - 1] : 0;
    d->max_terms =
        (uint8_t)sx_least(SX_FIELD(datapath, DATAPATH_MAX_TERMS), (1u << 31) / (top + 1));

    if (d->words > d->max_words || d->bus_words > SX_MAX_BUS_WORDS ||
        d->registers < sx_first_temporary(curve) + 2 || !d->max_terms)
        sx_device_fail(d, SX_ERR_ACCEL_TOO_SMALL);
}

static void set_modulus(sx_device *d, const struct sx_modulus *p)
{
    /* 1 / p a word at a time: each one clears a word of p inverse - 1. */
    uint32_t modulus[SX_MAX_BUS_WORDS] = {0}, inverse[SX_MAX_BUS_WORDS], rest[SX_MAX_BUS_WORDS];
    const size_t n = d->bus_words;
    sx_words_copy(modulus, p->value, p->words);
    sx_words_sub(rest, zeros, one, n);
    for (size_t i = 0; i < n; i++) {
        inverse[i] = rest[i] * p->minus_inverse;
        sx_words_add_product(rest + i, modulus, inverse[i], n - i);
    }
    sx_device_set(d, SX_REG_WORDS, d->words);
    sx_device_stream(d, SX_REG_MODULUS, modulus, n);
    sx_device_stream(d, SX_REG_INVERSE, inverse, n);
}

/* Over Fp2, the Frobenius map's other factors cost less to compute from the first than to send. */
static bool derive_constant(sx_device *d, const struct sx_curve *curve, unsigned which)
{
    if (SX_SMALL || sx_is_above_fp2(curve) || which <= SX_FROBENIUS || which >= SX_PHI)
        return false;
    if (which < SX_FROBENIUS_Q) {
        send(d, SX_OP_MUL, which, which - 1, SX_FROBENIUS);
    } else { /* w^(j (q - 1)) is the norm of w^(j (p - 1)) */
        const unsigned factor = which - SX_FROBENIUS_Q + SX_FROBENIUS;
        send(d, SX_OP_CONJ, which, factor, 0);
        send(d, SX_OP_MUL, which, which, factor);
    }
    return true;
}

static void load_constants(sx_device *d, const struct sx_curve *curve)
{
    const struct sx_modulus *p = &curve->p;
    const size_t n = p->words;
    const sx_handle spare = sx_first_temporary(curve);
    uint32_t x[2 * SX_MAX_WORDS];

    sx_words_copy(x, p->r_squared, n); /* the datapath's R may be larger than the processor's */
    for (size_t bit = 64 * n; bit < 64u * d->bus_words; bit++)
        sx_mod_add(p, x, x, x);

    /* The constants come times the processor's R, so for them R^2 is divided by that. */
    sx_mod_mul(p, x + n, x, one);
    load_as_is(d, curve, SX_R_SQUARED, x + n);
    const unsigned degree = sx_degree(curve);
    const unsigned count = sx_is_above_fp2(curve) ? SX_SHORT_LIST_COUNT : SX_CONSTANT_COUNT;
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < degree && !derive_constant(d, curve, i); j += 2)
            sx_session_load_public(d, curve, (sx_handle)(sx_constant_register(curve, i) + j / 2),
                                   spare, curve->constants + (degree * i + j) * n,
                                   j + 1 < degree ? 2 : 1);
    load_as_is(d, curve, SX_R_SQUARED, x);
    load_as_is(d, curve, SX_PLAIN_ONE, one);

    /* A known answer from both lanes: two dense integers, into Montgomery form and out again. */
    sx_session_load(d, curve, spare + 1, spare, curve->g2, 2, 1);
    sx_session_store(d, curve, x, spare, spare + 1, 2, 1);
    if (!sx_words_equal(x, curve->g2, 2 * n))
        sx_device_distrust(d);
}

/* Drops whatever the device is doing, and zeroes every word of every register. */
static void clear(sx_device *d)
{
    sx_device_reset(d);
    sx_device_set(d, SX_REG_IRQ_ENABLE,
                  d->transport->wait ? SX_IRQ_ENABLE_DONE | SX_IRQ_ENABLE_ERROR : 0);
    sx_device_set(d, SX_REG_WORDS, d->max_words);
    send(d, SX_OP_WIPE, 0, 0, 0);
    sx_device_finish(d);
}

void sx_session_begin(sx_device *d, const struct sx_curve *curve)
{
    if (d->status == SX_OK && sx_device_get(d, SX_REG_TICKET) == d->ticket)
        return;
    d->status = SX_OK;
    d->mapped = sx_mapped_registers(d->transport);
    probe(d, curve);
    if (d->status != SX_OK)
        return;
    /* Never zero, as after a reset. It tells contexts apart if a power cycle repeats a ticket.
     * link/uio.c relies on its being odd. */
    d->token = ((uint32_t)(uintptr_t)d ^ curve->p.value[0]) | 1;
    clear(d);
    d->bound = 0;
    sx_forget_routines(d);
    set_modulus(d, &curve->p);
    load_constants(d, curve);
}

void sx_session_end(sx_device *d, const struct sx_curve *curve, bool secret)
{
    if (secret)
        send(d, SX_OP_WIPE, sx_first_temporary(curve), 0, 0);
    sx_device_finish(d);
    const sx_status outcome = d->status;
    if (secret && outcome != SX_OK) { /* if this fails too, the next session does it */
        d->status = SX_OK;
        clear(d);
        d->status = outcome;
    }
}
