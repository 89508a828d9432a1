#pragma once

// Conversion between the structs of the stored formats and the domain types.

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "base/fields.hpp"
#include "base/index.hpp"
#include "json/codec.hpp"

/// Lists the members of the domain value `it` that a stored struct's HUSTINGS_FIELDS hold, in the same order.
#define HUSTINGS_DOMAIN_MEMBERS(...)              \
  static constexpr bool kHasDomainMembers = true; \
  static void apply_to_domain(auto& it, const auto& function) { function(__VA_ARGS__); }

namespace hustings {

/// A PartyIndex, DistrictIndex or RegionIndex in a file.
using StoredIndex = std::uint32_t;

/// Copies a domain value to its stored form, or the reverse. A pair of types that differ in more than
/// their members' names needs an overload for each direction; so does every enum.
template <class From, class To>
void convert_value(const From& from, To& to) {
  if constexpr (std::is_same_v<From, To>) {
    to = from;
  } else if constexpr (json::kIsInstanceOf<From, Index>) {
    convert_value(from.value, to);
  } else if constexpr (json::kIsInstanceOf<To, Index>) {
    convert_value(from, to.value);
  } else if constexpr (json::kIsInstanceOf<From, std::optional>) {
    if (from) convert_value(*from, to.emplace());
  } else if constexpr (json::kIsInstanceOf<From, std::vector>) {
    to = To(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) convert_value(from[i], to[i]);
  } else if constexpr (requires { To::kHasDomainMembers; }) {
    To::apply_to_domain(from, [&](const auto&... member) {
      to.apply_to_fields([&](auto&... field) { (convert_value(member, field), ...); });
    });
  } else {
    From::apply_to_domain(to, [&](auto&... member) {
      from.apply_to_fields([&](const auto&... field) { (convert_value(field, member), ...); });
    });
  }
}

template <class To, class From>
To convert_to(const From& from) {
  To to{};
  convert_value(from, to);
  return to;
}

}  // namespace hustings
