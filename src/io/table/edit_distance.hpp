#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hustings {

/// The optimal string alignment distance between the first 63 bytes of each text: the number of insertions,
/// deletions, substitutions and adjacent transpositions.
/// A distance above `limit` is returned as `limit`.
std::size_t compute_edit_distance(std::string_view from, std::string_view to, std::size_t limit = SIZE_MAX);

}  // namespace hustings
