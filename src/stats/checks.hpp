#pragma once

// Argument checks for numerical functions. A failed check is a programming error, and throws
// std::invalid_argument with the names of the function and the parameter, and the value.

#include <cstddef>

namespace hustings {

[[noreturn]] void throw_invalid_argument(const char* function, const char* parameter, double value,
                                         const char* expected);

inline void check_probability(const char* function, double probability) {
  if (!(probability >= 0 && probability <= 1))
    throw_invalid_argument(function, "probability", probability, "a value from 0 to 1");
}

inline void check_positive(const char* function, const char* parameter, double value) {
  if (!(value > 0)) throw_invalid_argument(function, parameter, value, "a positive value");
}

inline void check_not_empty(const char* function, const char* parameter, std::size_t size) {
  if (size == 0) throw_invalid_argument(function, parameter, 0, "at least 1");
}

void check_size(const char* function, const char* parameter, std::size_t size, std::size_t expected);

}  // namespace hustings
