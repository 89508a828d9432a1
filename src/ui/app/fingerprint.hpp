#pragma once

// Change detection for messages, which avoids encoding them in every frame.

#include <bit>
#include <cstdint>

#include "json/codec.hpp"

namespace hustings::ui {

/// Combines `value`, of any type that json/codec.hpp can encode, into `hash`.
template <class T>
void hash_message(std::uint64_t& hash, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    hash = (hash + static_cast<std::uint64_t>(value) + 1) * kGoldenRatio;
    hash ^= hash >> 32;
  } else if constexpr (std::is_floating_point_v<T>) {
    hash_message(hash, std::bit_cast<std::uint64_t>(static_cast<double>(value)));
  } else if constexpr (std::is_same_v<T, Date>) {
    hash_message(hash, value.days);
  } else if constexpr (json::kIsInstanceOf<T, std::optional>) {
    hash_message(hash, value.has_value());
    if (value) hash_message(hash, *value);
  } else if constexpr (json::kIsInstanceOf<T, std::pair>) {
    hash_message(hash, value.first);
    hash_message(hash, value.second);
  } else if constexpr (requires { T::kFieldNames; }) {
    value.apply_to_fields([&](const auto&... field) { (hash_message(hash, field), ...); });
  } else {
    hash_message(hash, value.size());
    for (const typename T::value_type& item : value) hash_message(hash, item);
  }
}

template <class T>
std::uint64_t compute_fingerprint(const T& value) {
  std::uint64_t hash = 0;
  hash_message(hash, value);
  return hash;
}

}  // namespace hustings::ui
