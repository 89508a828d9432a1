#pragma once

// What a column can mean, and the headings that people give it.

#include <optional>
#include <string>
#include <vector>

namespace hustings {

enum class TableKind {
  seats,
  candidates,
  traits,
  earlier,
  result,
  transfers,
  byelections,
  polls,
  history,
  history_polls,
  rival,
  odds,
  hexes,
  outlines,
  seat_estimates,  ///< has the columns of `rival`
  changes,
  list_votes,
  transitions,
};
constexpr std::string_view enum_names(TableKind) {
  return "seats, candidates, traits, earlier, result, transfers, byelections, polls, history, history_polls, "
         "rival, odds, hexes, outlines, seat_estimates, changes, list_votes, transitions";
}
std::string_view get_table_kind_name(TableKind kind);
std::optional<TableKind> find_table_kind(std::string_view name);

enum class ColumnRole {
  seat,
  code,
  name,
  aliases,
  region,
  weight,
  retiring,
  continuity,
  column,
  row,
  party,
  candidate,
  incumbent,
  first_term,
  byelection_winner,
  defected_from,
  votes,
  share,
  final,
  winner,
  two_party,
  two_party_second,
  declared,
  round,
  measure,
  from,
  to,
  overlap,
  probability,
  seats,
  odds,
  pollster,
  start,
  end,
  sample,
  area,
  undecided,
  date,
  called,
  elsewhere,
  government,
  since,
  federal,
  parent,
  leader,
  change,
  member,
  identity,    ///< tells two candidates of one name apart
  subarea,     ///< a part of a district or a voting method, over which votes are summed
  election,    ///< a year, office or ballot, of which one must be selected
  level,       ///< the kind of area, in a table that also has regional totals
  stage,       ///< a primary, a general election or a run-off
  special,     ///< flags a second contest in the same district
  status,      ///< of a live count
  counted,     ///< the fraction of a live count that is complete
  population,  ///< whom a poll's question was put to
  question,
  year,
  month,
  day,
  bookmaker,
  ignore,        ///< known, and of no use
  party_column,  ///< one party's values, in a wide table
  none,
};

/// As docs/election-format.md and a user's choices spell it.
std::string_view get_role_name(ColumnRole role);
std::optional<ColumnRole> find_role(std::string_view name);
std::vector<ColumnRole> list_roles(TableKind kind);

struct HeadingRole {
  ColumnRole role = ColumnRole::none;
  int rank = 0;  ///< of two columns with one role, the lower rank has it
};
HeadingRole infer_heading_role(std::string_view heading, TableKind kind);
/// Whether a heading has a word such as "days", "id" or "rating", and so names neither a party nor its votes.
bool is_metadata_heading(std::string_view heading);
/// Whether it is a usual name for a party that also looks like the heading of another figure, as "Progress"
/// does.
bool is_ambiguous_party_name(std::string_view heading);
/// Whether a heading means a number of seats: a district's, or those that a list won there.
bool is_seat_count_heading(std::string_view heading);
/// "LibDemShare" is "Lib Dem Share", and "pred24.pct" is "pred 24 pct". Initials with dots stay one word.
std::string separate_heading_words(std::string_view heading);

/// A heading such as "mean_Con" or "LabShare", parted into a name and the words that qualify it.
struct QualifiedHeading {
  std::string name;
  std::string qualifiers;          ///< folded
  std::string undated_qualifiers;  ///< the same without any year
  ColumnRole value_role =
      ColumnRole::none;  ///< what the qualifiers say of the values; `ignore` for a bound or a change
};
QualifiedHeading split_qualified_heading(std::string_view heading);

}  // namespace hustings
