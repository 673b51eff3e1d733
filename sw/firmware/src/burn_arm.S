/* sx_burn_(value, mark, outer, margin) of burn.h, in the Thumb instructions that every Cortex has. */
#include "sextic/options.h"

#ifdef __arm__
    .syntax unified
    .thumb
    .section .text.sx_burn_, "ax", %progbits
    .global sx_burn_
    .type sx_burn_, %function
sx_burn_:
    mov r12, r3
    ldr r3, [r1]
    cmp r2, r3
    bls 1f
    movs r2, r3
1:  str r2, [r1] /* the lower of the two marks, or 0 if there was no outer one */
    mov r2, r12
    subs r3, r3, r2
    mov r12, sp
    movs r1, #0
    movs r2, #0
2:
#if !SX_SMALL /* single stores are quicker than pushes */
    sub sp, #32
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    str r1, [sp, #\offset]
    .endr
#else
    push {r1, r2}
#endif
    cmp sp, r3
    bhi 2b
    mov sp, r12
    bx lr
    .size sx_burn_, . - sx_burn_
#endif

#ifdef __linux__
    .section .note.GNU-stack, "", %progbits
#endif
