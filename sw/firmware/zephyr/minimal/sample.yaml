sample:
  name: One pairing in 32 KB
  description: Pairs the generators of bn254n on the Tang Nano 4K

tests:
  sextic.minimal:
    # Twister does not see the Tang Nano: modules/modules.cmake says why.
    platform_allow: mps2/an521/cpu0
    harness: console
    harness_config:
      type: one_line
      regex:
        - "= 07f35908..., in software"
