#pragma once

// The sentence that tells a user which reading option resolves a diagnostic.

#include <string>
#include <string_view>

#include "base/user_file.hpp"

namespace hustings {

/// The fields of TableReadOptions that a message can name.
enum class ReadOption { columns, parties, seats, where, header, values, decimal, dates, year, overlap };

/// The field's name in TableReadOptions.
std::string_view get_option_name(ReadOption option);

struct Remedy {
  std::string_view purpose;  ///< begins the sentence, such as "Say which"
  ReadOption option = ReadOption::columns;
  std::string key;                ///< the heading or label, for an option that is a map
  std::string value;              ///< empty for a placeholder
  std::string alternative;        ///< a second value, if there is one
  bool is_for_one_table = false;  ///< the option would be wrong for a command's other tables
};

/// " Say which with --dates dmy or --dates mdy.", in the caller's OptionSyntax; empty if it has no such
/// option.
std::string format_remedy(const UserFile& file, const Remedy& remedy);

}  // namespace hustings
