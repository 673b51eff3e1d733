sample:
  name: An update that several signers must approve
  description: Checks a threshold of BLS signatures over an image in a flash partition

tests:
  sextic.update:
    platform_allow:
      - native_sim/native/64
      - nrf9160dk/nrf9160
    harness: console
    harness_config:
      type: one_line
      regex:
        - "Update refused: there is no approval"
