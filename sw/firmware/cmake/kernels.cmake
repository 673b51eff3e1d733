# Says which kernels the flags select, as src/engine/soft/selection.h sees them.
function(sextic_report_kernels definitions)
  get_directory_property(options COMPILE_OPTIONS) # such as a parent's -mcpu
  list(FILTER options EXCLUDE REGEX "\\$<|^SHELL:")
  list(TRANSFORM definitions REPLACE "\\$<BOOL:(.*)>" "\\1")
  foreach(definition IN LISTS definitions)
    string(REGEX MATCH "(.*)=(.*)" definition "${definition}")
    if(CMAKE_MATCH_2)
      list(APPEND options -D${CMAKE_MATCH_1}=1)
    else()
      list(APPEND options -D${CMAKE_MATCH_1}=0)
    endif()
  endforeach()

  set(archive ${PROJECT_BINARY_DIR}/kernels.probe)
  try_compile(compiled ${PROJECT_BINARY_DIR}/probe ${PROJECT_SOURCE_DIR}/cmake/kernels.c
    COMPILE_DEFINITIONS ${options} -fno-lto
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/src"
    COPY_FILE ${archive})
  if(compiled) # otherwise the build itself says what is wrong
    file(STRINGS ${archive} line REGEX "Sextic's kernels: " LIMIT_COUNT 1)
    string(REGEX MATCH "Sextic's kernels: .*" line "${line}")
    message(STATUS "${line}")
  else()
    message(STATUS "Sextic's kernels: unknown, as a test of these flags and options did not compile")
  endif()
  unset(compiled CACHE)
endfunction()
