sample:
  name: A pairing check
  description: Checks that the pairing is bilinear, on an accelerator if there is one

tests:
  sextic.sample:
    platform_allow:
      - mps2/an521/cpu0
      - native_sim/native/64
    harness: console
    harness_config:
      type: one_line
      regex:
        - "The check says: success"
