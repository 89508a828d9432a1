#pragma once

#include <string_view>

/// Lists a struct's members by name, so that json/codec.hpp can read and write it while the struct
/// itself has no dependency on JSON. `apply_to_fields(function)` calls `function` with all of them.
/// It is a template so that a header costs nothing to include; a std::tuple per struct tripled compile times.
/// An enum takes part by a function `enum_names(Enum)` beside it that returns its enumerators' names in
/// order, such as "plurality, preferential".
#define HUSTINGS_FIELDS(...)                                                             \
  static constexpr std::string_view kFieldNames = #__VA_ARGS__;                          \
  decltype(auto) apply_to_fields(const auto& function) { return function(__VA_ARGS__); } \
  decltype(auto) apply_to_fields(const auto& function) const { return function(__VA_ARGS__); }
