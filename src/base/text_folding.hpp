#pragma once

// Text reduced to what matters when names are compared.

#include <string>
#include <string_view>

#include "base/strings.hpp"

namespace hustings {

enum class LeadingZeros { dropped, kept };

/// Lower-case words with one space between them and no accents or punctuation: "Ynys Môn" is "ynys mon",
/// "&" is "and", "%" is "pct" and "AL-01" is "al 1". A lone letter keeps its accent, since "Å" and "A" are
/// different parties.
std::string fold_text(std::string_view text, LeadingZeros leading = LeadingZeros::dropped);
/// Folded, without the spaces, except between two numbers. Text that folds to nothing is left as it is.
std::string make_match_key(std::string_view text);
/// Folded, with hyphens for spaces.
std::string make_slug(std::string_view text);

}  // namespace hustings
