zephyr_include_directories(.)
zephyr_sources_ifdef(CONFIG_PINCTRL pinctrl.c)

set(SOC_LINKER_SCRIPT ${ZEPHYR_BASE}/include/zephyr/arch/arm/cortex_m/scripts/linker.ld
    CACHE INTERNAL "")
