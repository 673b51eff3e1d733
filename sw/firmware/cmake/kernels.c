/* kernels.cmake finds this string in the object file. */
#include "engine/soft/selection.h"

const char sextic_kernels[] = "Sextic's kernels: "
#if SX_UMAAL && SX_LOOPED
                              "UMAAL assembly, looped for a flash cache"
#elif SX_UMAAL && SX_RAMFUNC
                              "UMAAL assembly, in .ramfunc.*, which start-up code must copy to RAM"
#elif SX_UMAAL
                              "UMAAL assembly"
#elif SX_WIDE
                              "C on 64-bit limbs"
#elif SX_ROWS
                              "assembly for a core without UMAAL"
#else
                              "portable 32-bit C, the slowest. Check the flags that name your core"
#endif
#if SX_NEON
                              ", with NEON for Fp2"
#endif
    ;
