#pragma once

#include <string>
#include <vector>

namespace hustings {

/// Formats `rows` as aligned plain text; row 0 is the header. The first `text_columns` columns are
/// left-aligned and the others are right-aligned.
std::string format_text_table(const std::vector<std::vector<std::string>>& rows,
                              std::size_t text_columns = 1);

}  // namespace hustings
