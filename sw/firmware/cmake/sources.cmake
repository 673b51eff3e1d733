# The library's files, for CMakeLists.txt and for the Zephyr module. Options act inside each file.
get_filename_component(sextic_src ${CMAKE_CURRENT_LIST_DIR}/../src ABSOLUTE)
file(GLOB_RECURSE sextic_sources CONFIGURE_DEPENDS ${sextic_src}/*.c)
file(GLOB_RECURSE sextic_kernels CONFIGURE_DEPENDS ${sextic_src}/*.S) # for 32-bit Arm and RISC-V alone
