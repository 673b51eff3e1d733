/* Build options, for the library and its callers alike: abi.h checks. The assembler reads this too.
 */
#ifndef SEXTIC_OPTIONS_H
#define SEXTIC_OPTIONS_H

/* As 0, the accelerator's engine and driver are left out. */
#ifndef SX_WITH_ACCELERATOR
#define SX_WITH_ACCELERATOR 1
#endif

/* As 0, the driver stores no routines and sends every instruction: smaller, and much slower. */
#ifndef SX_WITH_ROUTINES
#define SX_WITH_ROUTINES 1
#endif

/* As 0, SX_FORMAT_COMPRESSED and its square roots are left out. */
#ifndef SX_WITH_COMPRESSION
#define SX_WITH_COMPRESSION 1
#endif

/* As 1, the Tate and plain ate pairings are built. */
#ifndef SX_WITH_OTHER_PAIRINGS
#define SX_WITH_OTHER_PAIRINGS 0
#endif

/* As 1, the formats of arkworks and mcl are built. */
#ifndef SX_WITH_OTHER_FORMATS
#define SX_WITH_OTHER_FORMATS 0
#endif

/* As 1, less flash and RAM are preferred to fewer cycles. Compile with -Os too. */
#ifndef SX_SMALL
#define SX_SMALL 0
#endif

/* As 0, routines are scheduled on first use: 6 KB less flash a curve, and a far slower start. */
#ifndef SX_WITH_PRECOMPILED
#define SX_WITH_PRECOMPILED (SX_WITH_ROUTINES && !SX_SMALL)
#endif

/* As 0, sx_harden() is left out. */
#ifndef SX_WITH_HARDENING
#define SX_WITH_HARDENING (!SX_SMALL)
#endif

/* As 1, no assembly is put in the sections .ramfunc.*, which start-up code must copy to RAM. */
#ifndef SX_KERNELS_IN_FLASH
#define SX_KERNELS_IN_FLASH 0
#endif

/* As 1, every processor uses the kernels in plain 32-bit C. */
#ifndef SX_PORTABLE
#define SX_PORTABLE 0
#endif

/* As 1, a Cortex-A multiplies in Fp2 with NEON. docs/studies/cortex-a.md says where that pays. */
#ifndef SX_NEON
#define SX_NEON 0
#endif

/* As 0, SHA-256 and hashing to the groups are left out. The maps need square roots. */
#ifndef SX_WITH_HASH
#define SX_WITH_HASH SX_WITH_COMPRESSION
#endif
#if SX_WITH_HASH && !SX_WITH_COMPRESSION
#error "SX_WITH_HASH needs SX_WITH_COMPRESSION"
#endif

/* As 1, SHA-256 is the platform's, through the PSA Crypto API. Call psa_crypto_init() first. */
#ifndef SX_SHA256_PSA
#define SX_SHA256_PSA 0
#endif

/* As 0, each leaves a protocol out. By default, it is built if what it needs is. */
#ifndef SX_WITH_BLS
#define SX_WITH_BLS SX_WITH_HASH
#endif
#ifndef SX_WITH_BLS_TAGS
#define SX_WITH_BLS_TAGS SX_WITH_BLS
#endif
#ifndef SX_WITH_THRESHOLD
#define SX_WITH_THRESHOLD SX_WITH_BLS
#endif
#ifndef SX_WITH_WALLET
#define SX_WITH_WALLET SX_WITH_BLS
#endif
#if (SX_WITH_THRESHOLD || SX_WITH_WALLET) && !SX_WITH_BLS
#error "SX_WITH_THRESHOLD and SX_WITH_WALLET need SX_WITH_BLS"
#endif
#ifndef SX_WITH_DRAND
#define SX_WITH_DRAND SX_WITH_BLS
#endif
#ifndef SX_WITH_KECCAK
#define SX_WITH_KECCAK SX_WITH_DRAND
#endif
#ifndef SX_WITH_TLOCK
#define SX_WITH_TLOCK SX_WITH_DRAND
#endif
#if (SX_WITH_BLS_TAGS && !SX_WITH_BLS) || ((SX_WITH_KECCAK || SX_WITH_TLOCK) && !SX_WITH_DRAND)
#error "SX_WITH_BLS_TAGS needs SX_WITH_BLS, and SX_WITH_KECCAK and SX_WITH_TLOCK need SX_WITH_DRAND"
#endif
#ifndef SX_WITH_GROTH16
#define SX_WITH_GROTH16 1
#endif
#ifndef SX_WITH_GROTH16_COMMITMENTS
#define SX_WITH_GROTH16_COMMITMENTS (SX_WITH_GROTH16 && SX_WITH_HASH)
#endif
#if SX_WITH_GROTH16_COMMITMENTS && !(SX_WITH_GROTH16 && SX_WITH_HASH)
#error "SX_WITH_GROTH16_COMMITMENTS needs SX_WITH_GROTH16 and SX_WITH_HASH"
#endif
#ifndef SX_WITH_KZG
#define SX_WITH_KZG SX_WITH_HASH
#endif
#if SX_WITH_KZG && !SX_WITH_HASH
#error "SX_WITH_KZG needs SX_WITH_HASH"
#endif
#ifndef SX_WITH_BBS
#define SX_WITH_BBS SX_WITH_HASH
#endif
#if SX_WITH_BBS && !SX_WITH_HASH
#error "SX_WITH_BBS needs SX_WITH_HASH"
#endif
#ifndef SX_WITH_BB1
#define SX_WITH_BB1 SX_WITH_HASH
#endif
#ifndef SX_WITH_BF
#define SX_WITH_BF SX_WITH_HASH
#endif
#ifndef SX_WITH_BLMQ
#define SX_WITH_BLMQ SX_WITH_HASH
#endif
#ifndef SX_WITH_ECDH
#define SX_WITH_ECDH SX_WITH_HASH
#endif
#ifndef SX_WITH_JOUX
#define SX_WITH_JOUX SX_WITH_HASH
#endif
#ifndef SX_WITH_PS
#define SX_WITH_PS SX_WITH_HASH
#endif
#define SX_NEED_PACKETS                                                                            \
    (SX_WITH_BB1 || SX_WITH_BF || SX_WITH_BLMQ || SX_WITH_ECDH || SX_WITH_JOUX || SX_WITH_PS)
#if SX_NEED_PACKETS && !SX_WITH_HASH
#error "the identity-based schemes, key agreement and SX_WITH_PS need SX_WITH_HASH"
#endif
#if (SX_WITH_BLS && !SX_WITH_HASH) || (SX_WITH_DRAND && !SX_WITH_BLS)
#error "SX_WITH_DRAND needs SX_WITH_BLS, which needs SX_WITH_HASH"
#endif

#endif
