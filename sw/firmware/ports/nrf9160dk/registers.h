/*
 * The nRF9160's registers at their secure addresses, as PERIPHERAL_REGISTER, and values in place,
 * as PERIPHERAL_REGISTER_FIELD_VALUE. A test checks each against Nordic's nrf9160.svd.
 */
#ifndef NRF9160_REGISTERS_H
#define NRF9160_REGISTERS_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define FICR_SIPINFO_PARTNO_PARTNO_9160 0x9160u
#define FICR_SIPINFO_PARTNO             REGISTER(0x00FF0140u)
#define FICR_TRIMCNF_ADDR(n)            REGISTER(0x00FF0300u + 8 * (n))
#define FICR_TRIMCNF_DATA(n)            REGISTER(0x00FF0304u + 8 * (n))

#define UICR_APPROTECT            REGISTER(0x00FF8000u)
#define UICR_HFXOSRC              REGISTER(0x00FF801Cu)
#define UICR_HFXOCNT              REGISTER(0x00FF8020u)
#define UICR_SECUREAPPROTECT      REGISTER(0x00FF802Cu)
#define UICR_HFXOSRC_HFXOSRC_XTAL 0x1u

#define REGULATORS_DCDCEN                REGISTER(0x50004578u)
#define REGULATORS_DCDCEN_DCDCEN_ENABLED 0x1u

#define NVMC_READY                     REGISTER(0x50039400u)
#define NVMC_CONFIG                    REGISTER(0x50039504u)
#define NVMC_CONFIG_WEN_REN            0x0u
#define NVMC_CONFIG_WEN_WEN            0x1u
#define NVMC_ICACHECNF                 REGISTER(0x50039540u)
#define NVMC_ICACHECNF_CACHEEN_ENABLED 0x1u

#define P0_OUTSET              REGISTER(0x50842508u)
#define P0_OUTCLR              REGISTER(0x5084250Cu)
#define P0_PIN_CNF(n)          REGISTER(0x50842700u + 4 * (n))
#define P0_PIN_CNF_DIR_OUTPUT  0x1u
#define P0_PIN_CNF_PULL_PULLUP 0xCu
#define P0_PIN_CNF_DRIVE_H0H1  0x300u

#define UARTE0_TASKS_STARTRX                REGISTER(0x50008000u)
#define UARTE0_TASKS_STARTTX                REGISTER(0x50008008u)
#define UARTE0_EVENTS_ENDRX                 REGISTER(0x50008110u)
#define UARTE0_EVENTS_ENDTX                 REGISTER(0x50008120u)
#define UARTE0_ENABLE                       REGISTER(0x50008500u)
#define UARTE0_PSEL_TXD                     REGISTER(0x5000850Cu)
#define UARTE0_PSEL_RXD                     REGISTER(0x50008514u)
#define UARTE0_BAUDRATE                     REGISTER(0x50008524u)
#define UARTE0_RXD_PTR                      REGISTER(0x50008534u)
#define UARTE0_RXD_MAXCNT                   REGISTER(0x50008538u)
#define UARTE0_TXD_PTR                      REGISTER(0x50008544u)
#define UARTE0_TXD_MAXCNT                   REGISTER(0x50008548u)
#define UARTE0_ENABLE_ENABLE_ENABLED        0x8u
#define UARTE0_BAUDRATE_BAUDRATE_BAUD115200 0x01D60000u

#define SPIM3_TASKS_START            REGISTER(0x5000B010u)
#define SPIM3_TASKS_STOP             REGISTER(0x5000B014u)
#define SPIM3_EVENTS_END             REGISTER(0x5000B118u)
#define SPIM3_ENABLE                 REGISTER(0x5000B500u)
#define SPIM3_PSEL_SCK               REGISTER(0x5000B508u)
#define SPIM3_PSEL_MOSI              REGISTER(0x5000B50Cu)
#define SPIM3_PSEL_MISO              REGISTER(0x5000B510u)
#define SPIM3_FREQUENCY              REGISTER(0x5000B524u)
#define SPIM3_RXD_PTR                REGISTER(0x5000B534u)
#define SPIM3_RXD_MAXCNT             REGISTER(0x5000B538u)
#define SPIM3_TXD_PTR                REGISTER(0x5000B544u)
#define SPIM3_TXD_MAXCNT             REGISTER(0x5000B548u)
#define SPIM3_ENABLE_ENABLE_ENABLED  0x7u
#define SPIM3_FREQUENCY_FREQUENCY_M8 0x80000000u

#endif
