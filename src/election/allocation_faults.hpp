#pragma once

#include <optional>
#include <string>

#include "election/list_allocation.hpp"

namespace hustings {

/// Why `threshold`, the value of `field`, is invalid, if it is.
std::optional<std::string> find_threshold_fault(const std::string& field, double threshold);

/// Why the method and thresholds of `rules` are invalid, if they are. The text begins with a field's name.
std::optional<std::string> find_allocation_fault(const ListAllocation& rules);

/// Why the election `name` is too large to be forecast with lists in `area_count` areas, if it is.
std::optional<std::string> find_list_size_fault(const std::string& name, std::size_t area_count,
                                                std::size_t party_count);

}  // namespace hustings
