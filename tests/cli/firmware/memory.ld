/* Somebody else's layout: flash away from 0, code in three memories, and a heap. */
ENTRY(counted)

MEMORY
{
    ITCM  : ORIGIN = 0x00001000, LENGTH = 16K
    FLASH : ORIGIN = 0x08000000, LENGTH = 64K
    RAM   : ORIGIN = 0x24000100, LENGTH = 64K
}

SECTIONS
{
    .isr_vector : { LONG(ORIGIN(RAM) + LENGTH(RAM)) } > FLASH
    code : { *(.text .text.*) } > FLASH
    constants : { *(.rodata .rodata.* .ARM.exidx*) } > FLASH
    .itcm : { *(.itcm) } > ITCM AT > FLASH
    .data : { *(.data .data.*) *(.quick) } > RAM AT > FLASH
    .bss : { *(.bss .bss.*) } > RAM
    heap = .;
}
