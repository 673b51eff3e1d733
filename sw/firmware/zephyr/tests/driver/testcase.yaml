tests:
  sextic.driver:
    platform_allow: native_sim/native/64
