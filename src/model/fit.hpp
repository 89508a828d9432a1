#pragma once

#include "model/fit_districts.hpp"

namespace hustings {

/// Every parameter for `target`, from its history and from those of `elections` that were held before it.
/// Without a target: the defaults, from those held before the day `before`, with no party's own terms.
Parameters fit_parameters(const ElectionDefinition* target, std::span<const Election* const> elections,
                          std::size_t threads = 1, std::optional<Date> before = {});

}  // namespace hustings
