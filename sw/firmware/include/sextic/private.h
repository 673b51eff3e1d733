/* Here only so that callers can allocate a context. Any of it may change in any release. */
#ifndef SEXTIC_PRIVATE_H
#define SEXTIC_PRIVATE_H

#include "sextic/options.h"
#include "sextic/status.h"
#include "sextic/transport.h"

#define SX_ROUTINE_SLOTS_ (SX_WITH_ROUTINES ? 128 : 1)
#define SX_SCRIPT_SLOTS_  (SX_WITH_ROUTINES ? 32 : 1)

struct sx_routine_ {
    void (*formula)(void);
    uint32_t address : 12, last : 9; /* in program memory, and its length less one */
    uint32_t shape : 8;              /* see shape_of() in accel/routines.c */
};

struct sx_script_ {
    void (*formula)(void);
    uint32_t key; /* see key_of() in accel/scripts.c */
    uint16_t address, length;
};

struct sx_accel_ {
    const sx_transport *transport;
    volatile uint32_t *mapped;      /* the registers, if the transport is sx_transport_mmio's */
    struct sx_recording *recording; /* not null while a routine is being recorded */
    struct sx_draft *draft;         /* and while a script is being written */
    sx_status status;               /* the first failure; it silences all later traffic */
    uint32_t bound;                 /* the last BIND instruction */
    uint32_t sum;                   /* of the traffic since the last check. It may be secret */
    uint32_t ticket;                /* what TICKET reads while the device is as this left it */
    uint32_t token, shape;          /* what TOKEN reads, and DATAPATH ^ MEMORY ^ TIMING */
    uint16_t queue_free, input_free, output_ready;
    uint16_t registers, temporaries_end, queue_size, output_size;
    uint16_t routines_end, scripts_start, scripts_end, program_size, program_address;
    uint8_t words, bus_words; /* of an element of Fp, in the datapath and on the bus */
    uint8_t max_words, max_terms;
    uint8_t add_delay, mul_delay, pass_delay;
    uint8_t routine_count, script_count;
    bool rehearsing; /* routines and scripts are stored, but nothing is run */
    bool loading;    /* commands have gone ahead of their input */
    bool resting;    /* seen idle over a link, and sent no command since */
    struct sx_routine_ routines[SX_ROUTINE_SLOTS_]; /* two hash tables */
    struct sx_script_ scripts[SX_SCRIPT_SLOTS_];
};

#endif
