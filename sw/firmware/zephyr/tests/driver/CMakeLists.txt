cmake_minimum_required(VERSION 3.20.0)

# Finds the module in a workspace whose manifest does not name it.
get_filename_component(sextic ${CMAKE_CURRENT_LIST_DIR}/../../../../.. ABSOLUTE)
list(APPEND EXTRA_ZEPHYR_MODULES ${sextic})
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(sextic_driver_tests LANGUAGES C)

target_sources(app PRIVATE bus.c main.c)
