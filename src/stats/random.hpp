#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace hustings {

/// Steele, Lea and Flood's SplitMix64 step: every bit of the input affects every bit of the output.
constexpr std::uint64_t mix_splitmix64(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Returns the stream key of one work item, such as (seed, block, district), so that its draws are
/// independent of the execution order and the thread.
template <class... Parts>
constexpr std::uint64_t make_stream_key(std::uint64_t seed, Parts... parts) {
  std::uint64_t key = mix_splitmix64(seed);
  ((key = mix_splitmix64(key ^ static_cast<std::uint64_t>(parts))), ...);
  return key;
}

/// A random stream that is identical on every platform.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t key) : key_(mix_splitmix64(key)) {}

  std::uint64_t draw_bits() { return mix_splitmix64(key_ + 0xD1342543DE82EF95 * drawn_++); }
  /// Returns a value in the open interval (0, 1).
  double draw_uniform() { return (static_cast<double>(draw_bits() >> 12) + 0.5) * 0x1p-52; }
  /// Returns a value in [0, count). Requires `count` < 2^32.
  std::size_t draw_index(std::size_t count) {
    return static_cast<std::size_t>(((draw_bits() >> 32) * count) >> 32);
  }
  double draw_normal();
  /// Draws from the gamma distribution with a positive `shape` and unit scale.
  double draw_gamma(double shape);

  template <class T>
  void shuffle_items(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[draw_index(left)]);
  }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace hustings
