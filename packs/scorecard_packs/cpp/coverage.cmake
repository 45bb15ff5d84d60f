# Read after each project() call. Options that are added here outlast a project's own CMAKE_<LANG>_FLAGS.
if((CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED) AND NOT DEFINED SC_COVERAGE_LINKS)
  # Clang's coverage library is often a package of its own. Without it, the build goes ahead unmeasured.
  set(sc_source "${CMAKE_BINARY_DIR}/CMakeFiles/sc_coverage.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    string(APPEND sc_source "pp")
  endif()
  file(WRITE "${sc_source}" "int main(void) { return 0; }\n")
  try_compile(SC_COVERAGE_LINKS "${CMAKE_BINARY_DIR}" "${sc_source}"
              COMPILE_DEFINITIONS --coverage LINK_LIBRARIES --coverage)
endif()
if(SC_COVERAGE_LINKS OR NOT DEFINED SC_COVERAGE_LINKS)
  add_compile_options("$<$<OR:$<COMPILE_LANGUAGE:C>,$<COMPILE_LANGUAGE:CXX>>:--coverage;-O0;-U_FORTIFY_SOURCE>")
  add_link_options(--coverage)
endif()
