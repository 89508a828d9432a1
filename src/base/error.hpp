#pragma once

#include <stdexcept>

#include "base/text.hpp"

namespace hustings {

/// An error in user input. The message names the cause and is displayed unchanged.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws an InputError whose message is the concatenation of `parts`.
template <class... Parts>
[[noreturn]] void throw_input_error(const Parts&... parts) {
  throw InputError(concat(parts...));
}

/// Throws an InputError that begins with `name` unless `value` is from 0 to 1.
inline void check_fraction(double value, const std::string& name) {
  if (!(value >= 0 && value <= 1))
    throw_input_error(name, " must be from 0% to 100%, not ", format_percent(value), ".");
}

}  // namespace hustings
