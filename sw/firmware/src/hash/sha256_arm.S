/* sx_sha256_compress_(state, block, constants) of compress.h. It is small enough for any cache. */
#include "hash/compress.h"

#if SX_SHA256_THUMB2
    .syntax unified
    .thumb

/* w = w[t - 16] + s0(w[t - 15]) + w[t - 7] + s1(w[t - 2]). Destroys w16 and lr. */
.macro expand w, w16, w15, w7, w2
    add \w, \w7, \w16
    eor \w16, \w15, \w15, ror #11
    lsr lr, \w15, #3
    eor lr, lr, \w16, ror #7
    add \w, lr
    eor \w16, \w2, \w2, ror #2
    lsr lr, \w2, #10
    eor lr, lr, \w16, ror #17
    add \w, lr
.endm

/* h already has its word and its constant. `bc` is b ^ c, and `ab` becomes that for the next. */
.macro round a, b, d, e, f, g, h, ab, bc
    eor r1, \e, \e, ror #5
    eor r1, r1, \e, ror #19
    add \h, \h, r1, ror #6 /* S1(e) */
    eor r1, \f, \g
    and r1, \e
    eor r1, \g
    add \h, r1 /* Ch(e, f, g) */
    add \d, \h
    eor r1, \a, \a, ror #11
    eor r1, r1, \a, ror #20
    add \h, \h, r1, ror #2 /* S0(a) */
    eor \ab, \a, \b
    and \bc, \ab
    eor \bc, \b
    add \h, \bc /* Maj(a, b, c) */
.endm

/* The variables stay where they are, and their names turn. */
.macro two_rounds a, b, c, d, e, f, g, h
    pop {r1, r2}
    add \h, r1
    ldrd r1, r12, [r0], #8
    add \h, r1
    add r2, r12
    round \a, \b, \d, \e, \f, \g, \h, r12, lr
    add \g, r2
    round \h, \a, \c, \d, \e, \f, \g, lr, r12
.endm

    .section .text.sx_sha256_compress_, "ax", %progbits
    .global sx_sha256_compress_
    .type sx_sha256_compress_, %function
    .balign 4
sx_sha256_compress_:
    push {r0, r2, r4-r11, lr}
    sub sp, #256

    /* The 64 words of the schedule go on the stack. The last eight stay in r4 to r11. */
    mov r3, sp
    add r2, r1, #64
1:  .irp w, r4, r5, r6, r7, r8, r9, r10, r11
    ldr \w, [r1], #4 /* unlike LDM, this takes any address */
    rev \w, \w
    .endr
    stm r3!, {r4-r11}
    cmp r1, r2
    bne 1b
    ldr r0, [sp]
2:  ldrd r1, r2, [r3, #-60]
    expand r4, r0, r1, r5, r10
    expand r5, r1, r2, r6, r11
    ldrd r1, r0, [r3, #-52]
    expand r6, r2, r1, r7, r4
    expand r7, r1, r0, r8, r5
    ldrd r1, r2, [r3, #-44]
    expand r8, r0, r1, r9, r6
    expand r9, r1, r2, r10, r7
    ldrd r1, r0, [r3, #-36]
    expand r10, r2, r1, r11, r8
    expand r11, r1, r0, r4, r9
    stm r3!, {r4-r11}
    add r1, sp, #256
    cmp r1, r3
    bne 2b

    /* The rounds pop them, until sp is at r3. */
    ldrd r1, r0, [r3]
    ldm r1, {r4-r11}
    eor lr, r5, r6
3:  two_rounds r4, r5, r6, r7, r8, r9, r10, r11
    two_rounds r10, r11, r4, r5, r6, r7, r8, r9
    two_rounds r8, r9, r10, r11, r4, r5, r6, r7
    two_rounds r6, r7, r8, r9, r10, r11, r4, r5
    cmp sp, r3
    bne 3b

    pop {r0, r1}
    ldm r0, {r1, r2, r3, r12}
    add r4, r1
    add r5, r2
    add r6, r3
    add r7, r12
    stm r0!, {r4-r7}
    ldm r0, {r4-r7}
    add r4, r8
    add r5, r9
    add r6, r10
    add r7, r11
    stm r0!, {r4-r7}
    sub r0, sp, #264 /* how deep it went */
    pop {r4-r11, pc}
    .size sx_sha256_compress_, . - sx_sha256_compress_
#endif

#ifdef __linux__
    .section .note.GNU-stack, "", %progbits
#endif
