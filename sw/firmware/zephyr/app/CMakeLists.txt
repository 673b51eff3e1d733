cmake_minimum_required(VERSION 3.20.0)

# Finds the module in a workspace whose manifest does not name it.
get_filename_component(sextic ${CMAKE_CURRENT_LIST_DIR}/../../../.. ABSOLUTE)
list(APPEND EXTRA_ZEPHYR_MODULES ${sextic})
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(sextic_app LANGUAGES C)

target_sources(app PRIVATE main.c)

file(GLOB commands CONFIGURE_DEPENDS ${sextic}/sw/firmware/app/*.c)
target_sources(app PRIVATE ${commands})
target_include_directories(app PRIVATE ${sextic}/sw/firmware/app)
if(NOT CONFIG_APP_LOOPS)
  target_compile_definitions(app PRIVATE APP_WITHOUT_LOOPS)
endif()

if(CONFIG_APP_SIGNING_KEY)
  include(sign_with_tfm.cmake)
endif()
