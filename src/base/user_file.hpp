#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/fields.hpp"

namespace hustings {

/// How a message names the reading option that would resolve it: as a field of `read`, as a command-line
/// option, as a control of the Data view, or not at all, for readers who can set none.
enum class OptionSyntax { json, command_line, app, none };
constexpr std::string_view enum_names(OptionSyntax) { return "json, command_line, app, none"; }

/// Overrides for the inference of a table's layout and values. docs/election-format.md describes each field.
struct TableReadOptions {
  std::map<std::string, std::string> columns;
  std::map<std::string, std::string> parties;
  std::map<std::string, std::string> seats;
  std::map<std::string, std::string> where;
  std::optional<int> header;
  std::string values;
  std::string shares;
  std::string decimal;
  std::string dates;
  std::optional<int> year;
  bool overlap = false;
  bool shared = false;  ///< the options were given for several tables, so an unused one is not an error
  OptionSyntax option_syntax = OptionSyntax::json;
  HUSTINGS_FIELDS(columns, parties, seats, where, header, values, shares, decimal, dates, year, overlap,
                  shared, option_syntax)
};

/// A file decoded by web/files. For a table, `text` holds newline-separated rows of tab-separated, unquoted
/// cells: one string is passed to the engine many times faster than nested arrays. For JSON, `text` is
/// unchanged.
struct UserFile {
  std::string name;
  std::string text;
  TableReadOptions read;
  HUSTINGS_FIELDS(name, text, read)
};

/// "polls" for "data/polls.csv", and for "book.xlsx#polls".
std::string get_file_stem(std::string_view path);

}  // namespace hustings
