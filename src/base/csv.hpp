#pragma once

#include <string>
#include <string_view>

namespace hustings {

/// Formats `text` as one CSV cell, quoted if it contains a delimiter. Text that a spreadsheet would evaluate
/// as a formula is prefixed with an apostrophe, so do not pass numbers.
inline std::string format_csv_cell(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const bool is_formula = start != std::string_view::npos && std::string_view("=+-@").contains(text[start]);
  const bool needs_quotes = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  std::string cell = needs_quotes ? "\"" : "";
  if (is_formula) cell += '\'';
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return needs_quotes ? cell + '"' : cell;
}

}  // namespace hustings
