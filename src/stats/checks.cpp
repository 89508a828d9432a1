#include "stats/checks.hpp"

#include <array>
#include <cstdio>
#include <stdexcept>

#include "base/text.hpp"

namespace hustings {

void throw_invalid_argument(const char* function, const char* parameter, double value, const char* expected) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%g", value);
  throw std::invalid_argument(
      concat(function, ": ", parameter, " is ", digits.data(), "; expected ", expected));
}

void check_size(const char* function, const char* parameter, std::size_t size, std::size_t expected) {
  if (size != expected)
    throw_invalid_argument(function, parameter, static_cast<double>(size), concat(expected).c_str());
}

}  // namespace hustings
