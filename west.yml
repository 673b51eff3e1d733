manifest:
  version: "0.13"

  self:
    path: sextic

  projects:
    - name: zephyr
      url: https://github.com/zephyrproject-rtos/zephyr
      revision: v4.3.0
      import:
        # A name that a release lacks is ignored, so the list serves 3.7 and later.
        name-allowlist:
          - cmsis # Cortex-M before 4.2, and Cortex-A
          - cmsis_6 # Cortex-M from 4.2
          - hal_nordic
          # For the Feather and the non-secure targets:
          - mbedtls
          - mcuboot
          - tf-psa-crypto
          - tinycrypt # MCUboot before 4.2
          - trusted-firmware-m
          - zcbor
