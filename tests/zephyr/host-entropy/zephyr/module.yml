# Gives native_sim a real source of entropy, which Zephyr's own driver there is not.
name: host-entropy

build:
  cmake: .
  kconfig: Kconfig
  settings:
    dts_root: .
