/* Which kernels a build uses. The assembler reads this too. */
#ifndef SX_SOFT_SELECTION_H
#define SX_SOFT_SELECTION_H

#include "sextic/selection.h"

/* The UMAAL kernels are Thumb-2: for a Cortex-M with the DSP extension, or any of ARMv7-A or -R. */
#if defined(__ARM_FEATURE_DSP) && defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 2 &&    \
    !SX_PORTABLE
#define SX_UMAAL 1
#else
#define SX_UMAAL 0
#endif

/*
 * The row kernels, for the other Cortex-M cores and for RV32IM. Of those Cortex-M, only Armv8-M
 * Mainline has a long multiply that takes a fixed time. A small build for the M3 keeps the
 * portable C, which is shorter: the Tang Nano's flash is full.
 */
#if SX_UMAAL || SX_PORTABLE || (SX_SMALL && defined(__ARM_ARCH_7M__)) ||                           \
    __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#define SX_ROWS 0
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define SX_ROWS 1
#if __ARM_ARCH >= 8 && __ARM_ARCH_ISA_THUMB == 2
#define SX_ROWS_UMLAL
#else
#define SX_ROWS_HALVES
#endif
#elif defined(__riscv_mul) && __riscv_xlen == 32 && !defined(__riscv_32e)
#define SX_ROWS 1
#define SX_ROWS_RV32
#else
#define SX_ROWS 0
#endif

/* Only a Cortex-M runs faster from RAM. */
#if SX_KERNELS_IN_FLASH || defined(__ARM_ARCH_ISA_ARM)
#define SX_RAMFUNC 0
#else
#define SX_RAMFUNC 1
#endif

/* A Cortex-M that runs them from flash gets loops and subroutines, which stay in a small cache. */
#if SX_KERNELS_IN_FLASH && !defined(__ARM_ARCH_ISA_ARM)
#define SX_LOOPED 1
#else
#define SX_LOOPED 0
#endif

/* 64-bit limbs, which read two words as one. */
#if (defined(__x86_64__) || defined(__AARCH64EL__)) && defined(__GNUC__) && !SX_PORTABLE
#define SX_WIDE 1
#else
#define SX_WIDE 0
#endif

/* A compiler defines __ARM_NEON only where it may use those registers. */
#if SX_NEON && (!defined(__ARM_NEON) || defined(__ARM_BIG_ENDIAN) || !(SX_UMAAL || SX_WIDE))
#error "SX_NEON needs a little-endian target with NEON enabled (-mfpu=neon), and no SX_PORTABLE"
#endif

#endif
