#include "io/table/remedy.hpp"

#include <array>

#include "base/text.hpp"

namespace hustings {
namespace {

struct OptionSpelling {
  std::string_view field;
  std::string_view flag;
  std::string_view placeholder;
};

/// In the order of ReadOption.
constexpr std::array<OptionSpelling, 10> kOptionSpellings = {{{"columns", "column", "MEANING"},
                                                              {"parties", "party", "PARTY"},
                                                              {"seats", "seat", "SEAT"},
                                                              {"where", "where", "VALUE"},
                                                              {"header", "header", "ROW"},
                                                              {"values", "values", "KIND"},
                                                              {"decimal", "decimal", "MARK"},
                                                              {"dates", "dates", "ORDER"},
                                                              {"year", "year", "YEAR"},
                                                              {"overlap", "overlap", "true"}}};

std::string format_option_setting(const UserFile& file, const Remedy& remedy, std::string_view value) {
  const OptionSpelling& spelling = kOptionSpellings[static_cast<std::size_t>(remedy.option)];
  const bool is_text = remedy.option != ReadOption::header && remedy.option < ReadOption::year;
  if (value.empty()) value = spelling.placeholder;
  if (file.read.option_syntax == OptionSyntax::command_line) {
    if (remedy.option == ReadOption::overlap) return concat("--", spelling.flag);
    return remedy.key.empty()
               ? concat("--", spelling.flag, ' ', value)
               : concat("--", spelling.flag, " \"", remedy.is_for_one_table ? file.name + ':' : "",
                        remedy.key, '=', value, '"');
  }
  const std::string literal = is_text ? concat('"', value, '"') : std::string(value);
  return concat("\"read\": {\"", spelling.field,
                "\": ", remedy.key.empty() ? literal : concat("{\"", remedy.key, "\": ", literal, '}'), '}');
}

}  // namespace

std::string_view get_option_name(ReadOption option) {
  return kOptionSpellings[static_cast<std::size_t>(option)].field;
}

std::string format_remedy(const UserFile& file, const Remedy& remedy) {
  const OptionSyntax syntax = file.read.option_syntax;
  if (syntax == OptionSyntax::none) return "";
  if (syntax == OptionSyntax::app) {
    // The Data view draws the control for each of the other options beside its message.
    const bool is_in_panel = remedy.option == ReadOption::columns || remedy.option == ReadOption::values;
    return is_in_panel ? concat(' ', remedy.purpose, " under “Correct columns and parties”.") : "";
  }
  return concat(
      ' ', remedy.purpose, " with ", format_option_setting(file, remedy, remedy.value),
      remedy.alternative.empty() ? "" : " or " + format_option_setting(file, remedy, remedy.alternative),
      '.');
}

}  // namespace hustings
