# A toolchain file for a bare Cortex-M, with arm-none-eabi-gcc and g++. SEXTIC_CPU holds its flags.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # a program would need a linker script

set(SEXTIC_CPU "-mcpu=cortex-m33" CACHE STRING "The processor, and its floating-point ABI")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SEXTIC_CPU)
foreach(language C CXX ASM)
  set(CMAKE_${language}_FLAGS_INIT "-mthumb ${SEXTIC_CPU}")
endforeach()
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--gc-sections) # or every function of a file comes along
