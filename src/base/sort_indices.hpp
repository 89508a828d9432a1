#pragma once

#include <cstddef>
#include <vector>

#include "base/function_ref.hpp"

namespace hustings {

/// Returns the indices in [0, count), stably sorted by ascending `key`. It is not a template, because each
/// instantiation of std::sort increases the binary size.
std::vector<std::size_t> sort_indices_by(std::size_t count, FunctionRef<double(std::size_t)> key);

}  // namespace hustings
