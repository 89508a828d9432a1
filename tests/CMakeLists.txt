# One test program for each layer, from the directory of the same name.
find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC election)
target_compile_definitions(test_support PUBLIC HUSTINGS_ROOT="${PROJECT_SOURCE_DIR}")

set(tested_layers base json i18n stats election io vote count shares districts model scenario simulate score report api ui)
foreach(layer IN LISTS tested_layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE ${layer} thread_pool test_support GTest::gmock GTest::gtest_main)
  add_test(NAME ${layer} COMMAND ${layer}_test)
endforeach()

# These layers' tests build their inputs with the layers above them.
foreach(layer districts simulate)
  target_link_libraries(${layer}_test PRIVATE scenario)
endforeach()

# Only this build precompiles: clang-tidy reads the native build's commands, and cannot load GCC's precompiled header.
if(HUSTINGS_SANITIZERS AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_precompile_headers(base_test PRIVATE support/precompiled.hpp)
  list(REMOVE_ITEM tested_layers base)
  foreach(layer IN LISTS tested_layers)
    target_precompile_headers(${layer}_test REUSE_FROM base_test)
  endforeach()
endif()

target_link_libraries(ui_test PRIVATE ui_test_dependencies)

include(fuzz/fuzzers.cmake)
