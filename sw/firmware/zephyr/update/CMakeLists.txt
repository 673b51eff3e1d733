cmake_minimum_required(VERSION 3.20.0)

# Finds the module in a workspace whose manifest does not name it.
get_filename_component(sextic ${CMAKE_CURRENT_LIST_DIR}/../../../.. ABSOLUTE)
list(APPEND EXTRA_ZEPHYR_MODULES ${sextic})
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(sextic_update LANGUAGES C)

target_sources(app PRIVATE main.c approval.c)

# Each line of the file becomes an entry of approval.c's table.
cmake_path(ABSOLUTE_PATH CONFIG_UPDATE_SIGNERS OUTPUT_VARIABLE signers)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${signers})
file(STRINGS ${signers} lines ENCODING UTF-8 REGEX "^[ \t]*[^# \t]")
list(TRANSFORM lines TOLOWER)
set(hex "(0x)?([0-9a-f]+)")
set(table "")
foreach(line IN LISTS lines)
  if(NOT line MATCHES "^[ \t]*${hex}[ \t]+${hex}[ \t]*$")
    message(FATAL_ERROR "${signers}: a line must be a key and its proof, in hexadecimal: ${line}")
  endif()
  string(APPEND table "{\"${CMAKE_MATCH_2}\", \"${CMAKE_MATCH_4}\"},\n")
endforeach()
file(CONFIGURE OUTPUT signers/signers.inc CONTENT "${table}")
target_include_directories(app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/signers)
