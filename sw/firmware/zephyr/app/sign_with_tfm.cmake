# Writes zephyr.signed.bin and .hex, as Zephyr does for an image without TF-M. Zephyr's own signed
# image of the two is for TF-M's bootloader: it has that one's keys, counters and trailer.
set(images ${CMAKE_BINARY_DIR}/zephyr)
# The slot has TF-M's 256 KB and the application's 192 KB. MCUboot keeps two of its 4 KB pages for
# swapping, and would not start an image that reaches into them.
set(sign ${PYTHON_EXECUTABLE} ${ZEPHYR_MCUBOOT_MODULE_DIR}/scripts/imgtool.py sign
    --key ${CONFIG_APP_SIGNING_KEY} --version 0.0.0 --align 4
    --header-size ${CONFIG_ROM_START_OFFSET} --pad-header
    --slot-size 0x6e000
    ${images}/tfm_s_zephyr_ns.hex)
add_custom_target(signed ALL
  COMMAND ${sign} ${images}/zephyr.signed.bin
  COMMAND ${sign} ${images}/zephyr.signed.hex
  VERBATIM)
add_dependencies(signed zephyr_final)
set_property(TARGET runners_yaml_props_target PROPERTY hex_file zephyr.signed.hex)
