# Compiler settings, and add_layer, which makes one folder of src/ a library.

include(cmake/batches.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-designated-field-initializers
                    -Wno-missing-field-initializers -ffp-contract=off)
add_compile_definitions(EIGEN_NO_IO JSON_NO_IO)
include_directories(SYSTEM ${PROJECT_SOURCE_DIR}/.toolchain/include)

if(EMSCRIPTEN)
  # Atomics let one set of objects link into both engines. Code is small unless it is marked hot.
  add_compile_options(-Oz -DNDEBUG -msimd128 -matomics -mbulk-memory -fwasm-exceptions)
  add_compile_definitions(EIGEN_DONT_VECTORIZE)
  add_link_options(${HUSTINGS_LINK_LEVEL} -msimd128 -fwasm-exceptions -Wno-version-check -sMODULARIZE
                   -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
else()
  add_compile_options(-O1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fuse-ld=lld -pthread)
  set(CMAKE_BUILD_RPATH ${PROJECT_SOURCE_DIR}/.toolchain/env/lib)
  if(HUSTINGS_SANITIZE)
    add_compile_options(-g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
  endif()
endif()

# add_layer(NAME [USES layer...] [FOLDER path]). The layer's headers are reached as "NAME/file.hpp"
# through a link that only its users have on their include path, so a wrong include fails the build.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "FOLDER" "USES")
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${name})
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER})
  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${folder} ${headers}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_library(${name} STATIC ${sources})
    compile_in_batches(${name})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} ${scope} ${headers})
  target_link_libraries(${name} ${scope} ${layer_USES})
endfunction()

# Compiles the given files of src/ (globs allowed) for speed rather than size.
function(mark_hot)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  if(EMSCRIPTEN)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O2)
  endif()
endfunction()
