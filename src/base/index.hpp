#pragma once

#include <cstddef>
#include <cstdint>

namespace hustings {

/// A strongly typed index. It converts to std::size_t, but never to an Index with a different `Tag`.
template <class Tag>
struct Index {
  std::uint32_t value = 0;

  constexpr Index() = default;
  constexpr explicit Index(std::size_t index) : value(static_cast<std::uint32_t>(index)) {}
  template <class Other>
  explicit Index(Index<Other>) = delete;
  constexpr operator std::size_t() const { return value; }
  constexpr Index& operator++() {
    ++value;
    return *this;
  }
};

}  // namespace hustings
