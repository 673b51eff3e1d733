/* Leaves the value of an enumerator in the image, for Library.abi_word(). */
#ifndef BENCH_FOR_HOST_H
#define BENCH_FOR_HOST_H

#include <stdint.h>

#define FOR_HOST(name) __attribute__((section(".abi"), used)) const uint32_t abi_##name = name

#endif
