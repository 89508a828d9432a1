# Compiler and linker settings for every target.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}; expected GCC 16 or later.")
endif()

set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
# #embed is an extension before C++26.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
add_compile_definitions(EIGEN_NO_IO JSON_NO_IO)
include_directories(SYSTEM ${PROJECT_SOURCE_DIR}/.toolchain/include)

if(EMSCRIPTEN)
  # Atomics let one set of objects link into both engines.
  add_compile_options(-Oz -DNDEBUG -msimd128 -matomics -mbulk-memory -fwasm-exceptions)
  add_compile_definitions(EIGEN_DONT_VECTORIZE)
  add_link_options(${HUSTINGS_LINK_LEVEL} -msimd128 -fwasm-exceptions -Wno-version-check -sMODULARIZE
                   -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
else()
  # Most layers take longer to optimise than to test, but a fuzzer runs for minutes.
  if(HUSTINGS_SANITIZERS MATCHES "fuzzer")
    add_compile_options(-O1)
  else()
    add_compile_options(-O0)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-pthread)
  if(HUSTINGS_SANITIZERS)
    add_compile_options(-g1 -fsanitize=${HUSTINGS_SANITIZERS} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${HUSTINGS_SANITIZERS})
  endif()
  if(HUSTINGS_SANITIZERS AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Without these checks on every pointer, GCC compiles a third faster. ASan still reports a null or wild access,
    # and the fuzzers' build keeps them all.
    add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow,object-size,nonnull-attribute
                        --param=asan-use-after-return=0 --param=ggc-min-heapsize=1000000 -pipe)
    # A call for each check compiles faster than inline code. Hot sources, which are optimised, compile three times
    # as fast if their temporaries can stay in registers.
    add_compile_options(--param=asan-instrumentation-with-call-threshold=0)
    set(HUSTINGS_HOT_OPTIONS -fno-sanitize-address-use-after-scope --param=asan-instrumentation-with-call-threshold=7000)
  endif()
endif()
