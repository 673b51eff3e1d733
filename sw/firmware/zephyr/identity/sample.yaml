sample:
  name: A device that signs a challenge as its name
  description: Keeps a BLMQ key in Zephyr's settings, and signs with it

tests:
  sextic.identity:
    platform_allow:
      - native_sim/native/64
      - nrf9160dk/nrf9160
    harness: console
    harness_config:
      type: one_line
      regex:
        - "No identity key is stored"
