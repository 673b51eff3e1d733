/* LiteX writes the regions rom and sram. */
INCLUDE generated/regions.ld

ENTRY(port_reset)

SECTIONS
{
    .text : {
        KEEP(*(.start))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
    } > rom

    /* At the bottom of RAM, an overflow cannot overwrite data. */
    .stack (NOLOAD) : {
        . += 32K;
        port_stack_top = .;
    } > sram

    .data : ALIGN(4) {
        port_data_start = .;
        *(.data .data.* .sdata .sdata.*)
        port_data_end = .;
    } > sram AT > rom
    port_data_load = LOADADDR(.data);

    .bss (NOLOAD) : {
        port_bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        port_bss_end = .;
    } > sram

    /* The application's workspace. */
    port_free_start = ALIGN(port_bss_end, 16);
    port_free_end = ORIGIN(sram) + LENGTH(sram);

    /DISCARD/ : { *(.abi .eh_frame) }
}
