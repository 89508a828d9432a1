# The engine's programs. The two WebAssembly builds differ only in how base/parallel.hpp is provided.
# Each is also linked lean, for a page's first scenario or seat.

# The glue is CommonJS, which Node loads fastest and which bundles into a classic Worker script.
function(add_engine name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE engine_entry read_number ${ARGN} api)
  target_link_options(
    ${name} PRIVATE --no-entry -sENVIRONMENT=worker,node -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=1GB
    -sEXPORTED_FUNCTIONS=_hustings_call,_hustings_warm,_malloc,_free -sEXPORTED_RUNTIME_METHODS=wasmMemory
    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,mainScriptUrlOrBlob)
  # V8 optimises a function only between calls, and slowly if it is large, so Binaryen must not merge large ones.
  if(HUSTINGS_LINK_LEVEL STREQUAL "-Oz")
    target_link_options(${name} PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60)
  endif()
endfunction()

function(add_program_objects name)
  list(TRANSFORM ARGN PREPEND src/programs/)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC base)
endfunction()

add_program_objects(thread_pool thread_pool.cpp)

if(EMSCRIPTEN)
  add_program_objects(single_thread single_thread.cpp)
  add_program_objects(engine_entry engine.cpp warm_threads.cpp)
  add_program_objects(read_number read_number.cpp)
  target_link_options(read_number INTERFACE -Wl,--wrap=strtod,--wrap=strtoull)
  add_program_objects(all_routes all_routes.cpp)
  add_program_objects(lean_routes lean_routes.cpp)
  foreach(part engine_entry all_routes lean_routes)
    target_link_libraries(${part} PRIVATE api)
  endforeach()
  target_sources(thread_pool PRIVATE src/programs/thread_cache.cpp)
  target_compile_options(thread_pool PRIVATE -pthread)
  target_link_options(
    thread_pool INTERFACE -pthread -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE=0 -sPTHREAD_POOL_SIZE_STRICT=0
    -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=wasmMemory,PThread
    --js-library=${PROJECT_SOURCE_DIR}/src/programs/thread_mailbox.js)

  add_engine(engine-single single_thread all_routes)
  add_engine(engine-threads thread_pool all_routes)
  add_engine(engine-single-lean single_thread lean_routes)
  add_engine(engine-threads-lean thread_pool lean_routes)
endif()
