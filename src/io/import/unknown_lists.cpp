#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/party_rows.hpp"
#include "io/import/unknown_parties.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Whether `label` names one list. A label that joins rivals does not, unless it is a party's name or an
/// option gives it.
bool is_known_list(const Sheet& sheet, std::string_view label) {
  const auto parties = sheet.find_known_party(label);
  if (!parties || parties->empty()) return parties.has_value();
  const ElectionDefinition& definition = sheet.names.contest;
  return make_match_key(definition.parties[parties->front()].name) == make_match_key(label) ||
         sheet.file.read.parties.contains(std::string(label)) ||
         !are_rival_lists(definition, sheet.names.find_joined_parties(label));
}

/// The unclaimed columns that hold a list's votes as the matched ones do.
std::vector<std::size_t> list_unknown_vote_columns(const Sheet& sheet) {
  std::vector<std::size_t> columns = list_possible_party_columns(sheet);
  if (columns.empty()) return columns;
  const std::size_t model_column = sheet.has_column(ColumnRole::party_column)
                                       ? sheet.find_column(ColumnRole::party_column)
                                       : columns.front();
  const std::string qualifiers = split_qualified_heading(sheet.columns[model_column].heading).qualifiers;
  std::erase_if(columns, [&](std::size_t column) {
    const QualifiedHeading heading = split_qualified_heading(sheet.columns[column].heading);
    return sheet.columns[column].role != ColumnRole::none ||
           (heading.qualifiers != qualifiers && heading.undated_qualifiers != qualifiers) ||
           sheet.find_known_party(heading.name);
  });
  return columns;
}

std::string get_column_label(const Sheet& sheet, std::size_t column) {
  return split_qualified_heading(sheet.columns[column].heading).name;
}

/// A table's votes, summed by the text that names each row's area.
class AreaVoteTotals {
 public:
  /// `label` is empty for a known party.
  void add_votes(std::string_view area, const std::string& label, std::string_view cell) {
    const double votes = parse_count(cell).value_or(0);
    total_ += votes;
    area_totals_[area] += votes;
    if (!label.empty()) unknown_votes_[label][area] += votes;
  }

  [[nodiscard]] std::vector<UnknownParty> list_contenders(const ElectionDefinition& definition) const {
    constexpr double kMinLeadingShare = 0.25;  // which may win a district whatever the thresholds
    const ListAllocation& rules = *definition.system.lists;
    const double seat_count = std::max(definition.get_seat_count(), rules.chamber_seats);
    std::vector<UnknownParty> contenders;
    for (const auto& [label, by_area] : unknown_votes_) {
      double share = 0;
      bool has_quota = false;
      bool may_lead = false;
      for (const auto& [area, votes] : by_area) {
        if (votes <= 0) continue;
        const double area_total = area_totals_.at(area);
        // About the least share with which Sainte-Lague gives one of m seats, among six lists: 1 / (2m + 4).
        const double min_share = 1 / (2 * seat_count * area_total / total_ + 4);
        share += votes / total_;
        has_quota = has_quota || votes / area_total >= std::max(min_share, rules.district_threshold);
        may_lead = may_lead || votes / area_total >= kMinLeadingShare;
      }
      if (may_lead || (has_quota && share >= rules.national_threshold))
        contenders.insert(
            std::ranges::upper_bound(contenders, share, std::greater(), &UnknownParty::mean_share),
            {label, share});
    }
    const bool has_others = std::ranges::contains(definition.parties, PartyKind::other, &Party::kind);
    if (!has_others && contenders.size() < unknown_votes_.size()) contenders.push_back({"Others"});
    return contenders;
  }

 private:
  double total_ = 0;
  std::map<std::string_view, double> area_totals_;
  std::map<std::string, std::map<std::string_view, double>> unknown_votes_;  ///< by label, then area
};

std::size_t find_area_column(const Sheet& sheet) {
  const std::size_t column = sheet.find_district_column();
  return column != kNoColumn ? column : sheet.find_column(ColumnRole::region);
}

void add_party_column_votes(const Sheet& sheet, AreaVoteTotals& totals) {
  const std::size_t area_column = find_area_column(sheet);
  const auto add_column = [&](std::size_t column, const std::string& label) {
    for (std::size_t row = 0; row < sheet.get_row_count(); ++row)
      totals.add_votes(sheet.table.get_cell(row, area_column), label, sheet.table.get_cell(row, column));
  };
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column)) {
    const std::string label = get_column_label(sheet, column);
    add_column(column, !sheet.find_known_party(label) || is_known_list(sheet, label) ? "" : label);
  }
  for (const std::size_t column : list_unknown_vote_columns(sheet))
    add_column(column, get_column_label(sheet, column));
}

void add_party_row_votes(const Sheet& sheet, AreaVoteTotals& totals) {
  const std::vector<std::size_t> party_columns = sheet.list_columns(ColumnRole::party);
  const std::size_t area_column = find_area_column(sheet);
  const ColumnRole value_role = sheet.has_column(ColumnRole::votes) ? ColumnRole::votes : ColumnRole::share;
  std::map<std::string_view, std::optional<std::string>> labels;  // by cell; no value for a summary
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view cell = sheet.get_text(row, ColumnRole::party);
    const auto [entry, is_new] = labels.try_emplace(cell);
    if (is_new && !is_missing(cell) && !is_summary_label(cell)) {
      const bool is_known = std::ranges::any_of(party_columns, [&](std::size_t column) {
        return is_known_list(sheet, sheet.table.get_cell(row, column));
      });
      entry->second = is_known ? "" : cell;
    }
    if (entry->second)
      totals.add_votes(sheet.table.get_cell(row, area_column), *entry->second,
                       sheet.get_text(row, value_role));
  }
}

}  // namespace

bool are_rival_lists(const ElectionDefinition& definition, std::span<const PartyIndex> parties) {
  if (parties.size() < 2 || parties.front() == parties.back() || definition.earlier_results.empty())
    return false;
  return std::ranges::any_of(
      definition.earlier_results.front().districts, [&](const DistrictResult& district) {
        return std::ranges::all_of(
            parties, [&](PartyIndex party) { return district.find_strongest_candidate(party) != nullptr; });
      });
}

std::vector<UnknownParty> list_unknown_contending_lists(const Sheet& sheet) {
  const bool has_only_winners = !sheet.has_column(ColumnRole::party_column) &&
                                !sheet.has_column(ColumnRole::party) && sheet.has_column(ColumnRole::winner);
  if (has_only_winners || sheet.file.read.parties.contains("*")) return {};
  AreaVoteTotals totals;
  sheet.has_column(ColumnRole::party) ? add_party_row_votes(sheet, totals)
                                      : add_party_column_votes(sheet, totals);
  return totals.list_contenders(sheet.names.contest);
}

void pool_unknown_vote_columns(Sheet& sheet) {
  const std::optional<PartyIndex> others = sheet.names.find_party_of_kind(PartyKind::other);
  if (!sheet.names.contest.system.lists || !others || !sheet.has_column(ColumnRole::party_column)) return;
  for (const std::size_t column : list_unknown_vote_columns(sheet)) {
    sheet.party_labels[get_column_label(sheet, column)] = {.parties = {*others}, .is_unmatched = true};
    sheet.columns[column].parties = {*others};
    sheet.set_role(column, ColumnRole::party_column);
  }
}

}  // namespace hustings
