#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hustings {

/// The text of a party or term in one language, by form: "name", "noun", "plural", "dative" and so on.
using WordForms = std::map<std::string, std::string>;
/// By the id of a party, bloc or region, the name of a term, or "election".
using WordTable = std::map<std::string, WordForms>;

/// The terms that an election may replace with its own.
enum class ElectoralTerm {
  seat,      ///< what a winner collects, such as an electoral vote
  district,  ///< the area that elects, such as a riding
  majority,  ///< what more than half of the seats wins, such as the presidency
  hung_parliament,
  minority_government,
  national_vote,  ///< the vote in the whole area, such as a statewide vote
};
constexpr std::string_view enum_names(ElectoralTerm) {
  return "seat, district, majority, hung_parliament, minority_government, national_vote";
}

}  // namespace hustings
