/* Functions whose cycles test_cli_profile_elf.py counts from the table, and some that fail. */
    .syntax unified
    .thumb

.macro function name
    .type \name, %function
\name:
.endm

    .section .itcm, "ax"
function counted
    push {r4, lr}
    sub sp, #40
    str r0, [sp]
    bl twice
    bl leaf
    add sp, #40
    pop {r4, pc}
function twice
    push {r4, lr}
    bl leaf
    pop {r4, lr}
    b leaf
function leaf
    adds r0, #1
    bx lr

    .text
    .balign 8
function in_flash
    movs r0, #7
    bx lr
function waits
    wfi
    b waits
function calls_the_supervisor
    svc 0
function breaks
    bkpt 0xab
function traps
    udf 0
function leaves_thumb
    mov r0, pc
    bx r0
function runs_into_data
    adr r0, 1f
    adds r0, #1
    bx r0
    .balign 4
1:  .word 0x47704770
