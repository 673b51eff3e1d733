common:
  timeout: 600

tests:
  sextic.speed:
    platform_allow:
      - mps2/an521/cpu0
      - native_sim/native/64
  sextic.size:
    platform_allow: mps2/an521/cpu0
    extra_configs:
      - CONFIG_SEXTIC_SIZE=y
  sextic.spi:
    platform_allow: nrf9160dk/nrf9160
    extra_dtc_overlay_files:
      - ../../../../boards/nrf9160dk/zephyr.overlay
    extra_configs:
      - CONFIG_PM_DEVICE=y
      - CONFIG_PM_DEVICE_RUNTIME=y
  sextic.psa:
    platform_allow: mps2/an521/cpu0
    extra_configs:
      - CONFIG_COMMON_LIBC_MALLOC_ARENA_SIZE=8192
      - CONFIG_MAIN_STACK_SIZE=4096 # Mbed TLS starts on it
      - CONFIG_MBEDTLS=y
      - CONFIG_MBEDTLS_PSA_CRYPTO_C=y
      - CONFIG_TEST_RANDOM_GENERATOR=y
      - CONFIG_SEXTIC_SHA256_PSA=y
  # In QEMU, mps2/an386 has an MPU and runs the assembly kernels. Zephyr 3.7 lacks that board, and
  # twister stops at a name that it does not know.
  sextic.user:
    arch_allow: arm
    filter: CONFIG_ARCH_HAS_USERSPACE and CONFIG_ARMV7_M_ARMV8_M_MAINLINE and not CONFIG_CPU_CORTEX_M33
    extra_configs:
      - CONFIG_ARM_MPU=y
      - CONFIG_USERSPACE=y
