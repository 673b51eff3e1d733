# Zephyr runs this before it looks for the board. It validates every board and SoC of every root,
# and no board.yml suits both 3.7, which refuses full_name, and 4.4, which requires it. So ours are
# shown only to a build that asks for the Tang Nano, with a board.yml written for that release.
function(sextic_offer_board)
  zephyr_get(BOARD)
  if(NOT "${BOARD}" MATCHES "^tangnano4k(/|$)")
    return()
  endif()

  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH module)
  set(board boards/sipeed/tangnano4k)
  set(root ${CMAKE_BINARY_DIR}/sextic)
  foreach(file Kconfig.tangnano4k tangnano4k.dts tangnano4k_defconfig)
    configure_file(${module}/${board}/${file} ${root}/${board}/${file} COPYONLY)
  endforeach()
  set(full_name "full_name: Tang Nano 4K")
  file(READ ${ZEPHYR_BASE}/VERSION version) # sysbuild has no variable for it
  if(version MATCHES "VERSION_MAJOR = 3\n")
    set(full_name "")
  endif()
  configure_file(${module}/${board}/board.yml.in ${root}/${board}/board.yml @ONLY)

  set(BOARD_ROOT ${BOARD_ROOT} ${root} PARENT_SCOPE)
  set(SOC_ROOT ${SOC_ROOT} ${module} PARENT_SCOPE)
endfunction()

sextic_offer_board()
