/* Start-up code for a RISC-V. No interrupt is enabled, so any trap is a fault, and stops here. */
    .section .start, "ax"
    .global port_reset
port_reset:
    la sp, port_stack_top
    la t0, port_fault
    csrw mtvec, t0

    la a0, port_data_start
    la a1, port_data_load
    la a2, port_data_end
    sub a2, a2, a0
    call memcpy

    la a0, port_bss_start
    li a1, 0
    la a2, port_bss_end
    sub a2, a2, a0
    call memset

    call main

    .balign 4
port_fault:
    j port_fault
