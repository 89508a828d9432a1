// Replaces strtod in WebAssembly (--wrap). The C library's works in 128-bit floats, which are emulated, and
// is many times slower.

#include <fast_float/fast_float.h>
#include <cerrno>
#include <cstring>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" double __wrap_strtod(const char* text, const char** end) {
  using fast_float::chars_format;
  double value = 0;
  const auto result = fast_float::from_chars(
      text, text + std::strlen(text), value,
      chars_format::general | chars_format::allow_leading_plus | chars_format::skip_white_space);
  if (end != nullptr) *end = result.ec == std::errc::invalid_argument ? text : result.ptr;
  return value;
}

/// Unlike strtoull, it accepts no space, sign or prefix.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" unsigned long long __wrap_strtoull(const char* text, const char** end, int base) {
  unsigned long long value = 0;
  const auto result = fast_float::from_chars(text, text + std::strlen(text), value, base);
  if (result.ec == std::errc::result_out_of_range) errno = ERANGE;
  if (end != nullptr) *end = result.ptr;
  return value;
}
