# libFuzzer targets, built by the `fuzz` preset. docs/contributing.md says how to run them.
if(HUSTINGS_SANITIZERS MATCHES "fuzzer")
  foreach(fuzzer tables directory)
    add_executable(fuzz_${fuzzer} fuzz/${fuzzer}.cpp)
    target_link_libraries(fuzz_${fuzzer} PRIVATE io)
    target_link_options(fuzz_${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  # Compiled, though not linked, so that they are linted and cannot go stale.
  add_library(fuzz_targets OBJECT fuzz/tables.cpp fuzz/directory.cpp)
  target_link_libraries(fuzz_targets PRIVATE io)
  set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF)
endif()
