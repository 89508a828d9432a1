#pragma once

#include <string_view>

namespace hustings {

/// The values that a stored parameter may take. A struct of parameters lists them in a static `kRanges`; one
/// that it does not list is a coefficient, from -20 to 20.
struct ParameterRange {
  std::string_view name;  ///< of the member; a map's range applies to each of its values
  double minimum = -20;
  double maximum = 20;
};

}  // namespace hustings
