find_program(DLHYBRID_LIT NAMES lit-${DLHYBRID_DEFAULT_LLVM} lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${DLHYBRID_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES LABELS lit RUN_SERIAL ON)
