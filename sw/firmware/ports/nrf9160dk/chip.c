#include "chip.h"

#include <stdbool.h>

#include "registers.h"

/* nrf9160.svd has none of these. They are from Nordic's system_nrf91.c and nrf9120.svd. */
#define FICR_DIE_REVISION       REGISTER(0x00FF0134u)
#define ERRATUM_31_FIRST        REGISTER(0x5000470Cu)
#define ERRATUM_31_SECOND       REGISTER(0x50004710u)
#define SECUREAPPROTECT_DISABLE REGISTER(0x50039E00u)
#define APPROTECT_DISABLE       REGISTER(0x50039E10u)
#define HW_UNPROTECTED          0x50FA50FAu
#define SW_UNPROTECTED          0x5Au
#define HFXOCNT_DEFAULT         0xFFFFFF20u /* 32 steps of 64 us, in the low byte */

#define AIRCR              REGISTER(0xE000ED0Cu)
#define AIRCR_SYSTEM_RESET 0x05FA0004u

#define ERASED UINT32_MAX

/* Erratum 7: a read of the FICR or the UICR needs a barrier after it, and no interrupt. */
static uint32_t information(const volatile uint32_t *word)
{
    const uint32_t value = *word;
    barrier();
    return value;
}

static void configure_flash(uint32_t mode)
{
    barrier();
    while (!NVMC_READY) {
    }
    NVMC_CONFIG = mode;
    while (!NVMC_READY) {
    }
}

/* Returns whether the word changed, so that one which cannot be written causes no endless resets.
 */
static bool program(volatile uint32_t *word, uint32_t value)
{
    const uint32_t before = information(word);
    if (before == value)
        return false;
    configure_flash(NVMC_CONFIG_WEN_WEN);
    *word = value;
    configure_flash(NVMC_CONFIG_WEN_REN);
    return information(word) != before;
}

static bool fill_if_erased(volatile uint32_t *word, uint32_t value)
{
    return information(word) == ERASED && program(word, value);
}

static void trim(void)
{
    for (unsigned i = 0; i < 256; i++) {
        const uint32_t address = information(&FICR_TRIMCNF_ADDR(i));
        if (address == ERASED)
            break;
        REGISTER(address) = information(&FICR_TRIMCNF_DATA(i));
    }
}

/* The package holds a TCXO, and an erased UICR says that it is a plain crystal. */
static bool describe_oscillator(void)
{
    const uint32_t tcxo = information(&UICR_HFXOSRC) & ~UICR_HFXOSRC_HFXOSRC_XTAL;
    const bool changed = program(&UICR_HFXOSRC, tcxo);
    return fill_if_erased(&UICR_HFXOCNT, HFXOCNT_DEFAULT) || changed;
}

/* The nRF9151 and nRF9161 do. HW_UNPROTECTED would lock an nRF9160, so two words have to agree. */
static bool locks_at_each_reset(void)
{
    const uint32_t revision = information(&FICR_DIE_REVISION);
    return revision > 2 && revision != ERASED &&
           information(&FICR_SIPINFO_PARTNO) != FICR_SIPINFO_PARTNO_PARTNO_9160;
}

/* Both the UICR and software must open it. As on an nRF9160, only a lock that was asked for holds.
 */
static bool open_debug_port(volatile uint32_t *setting, volatile uint32_t *disable)
{
    const bool changed = fill_if_erased(setting, HW_UNPROTECTED);
    if (information(setting) == HW_UNPROTECTED)
        *disable = SW_UNPROTECTED;
    return changed;
}

void chip_start(void)
{
    REGULATORS_DCDCEN = REGULATORS_DCDCEN_DCDCEN_ENABLED; /* erratum 15 */
    ERRATUM_31_FIRST = 0; /* or the 32 kHz oscillator may not start, on any revision */
    ERRATUM_31_SECOND = 1;
    trim();

    bool changed = describe_oscillator();
    if (locks_at_each_reset()) {
        changed |= open_debug_port(&UICR_APPROTECT, &APPROTECT_DISABLE);
        changed |= open_debug_port(&UICR_SECUREAPPROTECT, &SECUREAPPROTECT_DISABLE);
    }
    if (changed) { /* the chip reads its UICR only at a reset */
        barrier();
        AIRCR = AIRCR_SYSTEM_RESET;
        for (;;)
            barrier();
    }
    NVMC_ICACHECNF = NVMC_ICACHECNF_CACHEEN_ENABLED;
}
