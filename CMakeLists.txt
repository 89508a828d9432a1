cmake_minimum_required(VERSION 4.4)
project(hustings LANGUAGES CXX)

set(HUSTINGS_SANITIZERS "" CACHE STRING "The value of -fsanitize for a native build")
set(HUSTINGS_LINK_LEVEL "-Oz" CACHE STRING "Link-time optimisation of WebAssembly; -O1 links in a second")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(cmake/compiler.cmake)
include(cmake/layers.cmake)

# Each layer can include the headers of the layers that it USES, and no others.
# HOT sources are compiled for speed, and the rest for size.
add_layer(base HOT number_parsing.cpp strings.cpp text_folding.cpp)
add_layer(json USES base HOT *.cpp)
add_layer(stats USES base HOT *.cpp)
add_layer(election USES base)
add_layer(io USES election json HOT table/cells.cpp table/edit_distance.cpp table/table.cpp table/label_matcher.cpp)
add_layer(vote USES election stats HOT trend.cpp)
add_layer(count USES election stats HOT *.cpp)
add_layer(districts USES vote count)
add_layer(simulate USES districts HOT *.cpp)
add_layer(score USES simulate HOT simulated_scores.cpp copula.cpp sample.cpp calibration.cpp district_scores.cpp)
add_layer(messages USES base DIRECTORY api/messages)
add_layer(api USES io score messages)

include(cmake/engine.cmake)
include(cmake/ui.cmake)
if(NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(tests)
endif()
