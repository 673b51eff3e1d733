# Somebody else's project, for test_cmake.py.
cmake_minimum_required(VERSION 3.16)
project(outside C)

if(FIRMWARE)
  add_subdirectory(${FIRMWARE} sextic)
else()
  find_package(sextic 0.1 REQUIRED)
endif()

add_executable(program main.c)
target_link_libraries(program PRIVATE sextic::sextic)
target_compile_definitions(program PRIVATE ${EXPECTED})
target_compile_options(program PRIVATE -Wall -Wextra -Werror)

if(CMAKE_CROSSCOMPILING)
  target_sources(program PRIVATE start.c)
  target_link_options(program PRIVATE -nostartfiles --specs=nano.specs -Wl,--gc-sections
                      -T${PROJECT_SOURCE_DIR}/memory.ld)
endif()
