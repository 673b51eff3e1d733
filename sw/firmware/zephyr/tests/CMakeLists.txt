cmake_minimum_required(VERSION 3.20.0)

# Finds the module in a workspace whose manifest does not name it.
get_filename_component(sextic ${CMAKE_CURRENT_LIST_DIR}/../../../.. ABSOLUTE)
list(APPEND EXTRA_ZEPHYR_MODULES ${sextic})
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(sextic_tests LANGUAGES C)

target_sources(app PRIVATE support.c pairings.c protocols.c random.c)
target_sources_ifdef(CONFIG_USERSPACE app PRIVATE user_mode.c)

set(application ${sextic}/sw/firmware/app)
target_sources(app PRIVATE ${application}/known_answers.c ${application}/known_cases.c)
target_include_directories(app PRIVATE ${application})
