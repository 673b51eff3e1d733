zephyr_sources(entropy.c)
