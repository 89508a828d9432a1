#include "io/import/unlisted_votes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/text_folding.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Figures with a smaller sum are more likely to be small numbers of votes, or shares of some other whole.
constexpr double kMinListedFraction = 0.5;

enum class TotalKind { none, valid, cast, invalid };

TotalKind classify_total_label(std::string_view label) {
  const std::string folded = fold_text(separate_heading_words(label));
  if (contains_word("total totalvotes totalvote votestotal votescast totalvotescast", make_match_key(label)))
    return TotalKind::cast;
  if (contains_any_word("invalid informal blank blanks spoilt spoiled rejected void null ungultige nuls "
                        "blancs nulos blanco",
                        folded))
    return folded.contains("pct") ? TotalKind::none : TotalKind::invalid;
  const bool is_valid =
      contains_any_word("valid formal gultige validos validi exprimes giltiga gyldige geldige", folded);
  return is_valid && !contains_any_word("pct not non", folded) ? TotalKind::valid : TotalKind::none;
}

/// Half of the last decimal place in `cell`.
double compute_rounding_error(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  return 0.5 * std::pow(0.1, mark == std::string_view::npos
                                 ? 0
                                 : std::ranges::count_if(cell.substr(mark), is_digit));
}

}  // namespace

UnlistedVoteReader::UnlistedVoteReader(const Sheet& sheet, const RowDistricts& districts)
    : sheet_(sheet),
      has_one_count_(!sheet.has_column(ColumnRole::subarea) && !sheet.has_column(ColumnRole::round) &&
                     !sheet.has_column(ColumnRole::stage)),
      totals_(sheet.names.contest.districts.size()) {
  std::vector<std::size_t> total_rows(totals_.size(), Sheet::kNoRow);
  const auto record_total = [&](TotalKind kind, std::size_t row, std::size_t column) {
    if (kind == TotalKind::none || !districts[row]) return;
    StatedTotals& totals = totals_[*districts[row]];
    const double votes = parse_count(sheet.table.get_cell(row, column)).value_or(0);
    if (kind == TotalKind::invalid)
      totals.invalid += votes;
    else
      (kind == TotalKind::valid ? totals.valid : totals.cast) = votes;
  };
  const std::size_t vote_column =
      sheet.has_column(ColumnRole::party)
          ? sheet.find_column(sheet.has_column(ColumnRole::votes) ? ColumnRole::votes : ColumnRole::share)
          : kNoColumn;
  // A column repeats its figure on each of a district's rows.
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (districts[row]) total_rows[*districts[row]] = std::min(total_rows[*districts[row]], row);
  }
  std::erase(total_rows, Sheet::kNoRow);
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    // A heading with a year may be of another election.
    if (column == vote_column || it.role == ColumnRole::party_column ||
        std::ranges::any_of(it.heading, is_digit))
      continue;
    const TotalKind kind = classify_total_label(it.heading);
    for (const std::size_t row : total_rows) record_total(kind, row, column);
  }
  std::map<std::string_view, TotalKind> kinds;
  for (std::size_t row = 0; row < districts.size() && vote_column != kNoColumn; ++row) {
    const auto [entry, is_new] = kinds.try_emplace(sheet.get_text(row, ColumnRole::party), TotalKind::none);
    if (is_new && is_summary_label(entry->first) && !sheet.find_known_party(entry->first))
      entry->second = classify_total_label(entry->first);
    record_total(entry->second, row, vote_column);
  }
}

std::optional<double> UnlistedVoteReader::sum_listed_shares(
    std::span<const PartyRowReference> entries) const {
  const std::size_t column = sheet_.find_column(ColumnRole::share);
  if (column == kNoColumn || !sheet_.has_column(ColumnRole::party)) return std::nullopt;
  double sum = 0;
  double rounding_error = 1;
  double all_votes = 0;
  double votes_with_shares = 0;
  for (const PartyRowReference& entry : entries) {
    const std::string_view cell = sheet_.table.get_cell(entry.row, column);
    const auto share = parse_number(cell);
    const double votes = parse_count(sheet_.get_text(entry.row, ColumnRole::votes)).value_or(0);
    all_votes += votes;
    if (!share) continue;
    votes_with_shares += votes;
    sum += share->value;
    rounding_error = std::min(rounding_error, compute_rounding_error(cell));
  }
  const double scale = votes_with_shares > 0 ? all_votes / votes_with_shares : 1;
  sum *= scale;
  const double whole = infer_share_scale(sum);
  // Shares without votes are taken as they are written.
  const double tolerance = sheet_.has_column(ColumnRole::votes)
                               ? scale * rounding_error * static_cast<double>(entries.size())
                               : 1e-9;
  return sum + tolerance < whole && sum >= kMinListedFraction * whole ? std::optional(sum / whole)
                                                                      : std::nullopt;
}

double UnlistedVoteReader::compute_unlisted_votes(std::span<const PartyRowReference> entries,
                                                  const DistrictResult& result) const {
  constexpr double kMaxInvalidFraction = 0.04;  // of a total, if the table does not give them
  constexpr double kInvalidTolerance = 1.1;     // for rounding in shares
  const double listed_votes = result.compute_total_votes();
  if (!has_one_count_ || listed_votes == 0) return 0;
  const auto& [valid, cast, invalid] = totals_[entries.front().district];
  const bool has_shares = are_shares(result.votes);
  if (!has_shares && valid > 0) return std::max(0.0, valid - listed_votes);
  if (const auto fraction = sum_listed_shares(entries)) {
    const double gap = listed_votes / *fraction - listed_votes;
    // The shares may be of all ballots.
    const double invalid_votes =
        has_shares && invalid > kMaxFractionTotal * listed_votes ? convert_percentage(invalid) : invalid;
    return gap > kInvalidTolerance * invalid_votes ? gap - invalid_votes : 0;
  }
  if (has_shares)
    return sheet_.has_column(ColumnRole::share) || invalid > 0 ? 0 : compute_share_remainder(result.votes);
  const double gap = cast - invalid - listed_votes;
  return gap > (invalid > 0 ? 0 : kMaxInvalidFraction * cast) ? gap : 0;
}

double compute_share_remainder(std::span<const CandidateVotes> votes) {
  if (!are_shares(votes) || are_whole_numbers(votes)) return 0;
  const double sum = sum_votes(votes);
  const double whole = infer_share_scale(sum);
  return sum >= kMinListedFraction * whole && sum < (1 - 1e-9) * whole ? whole - sum : 0;
}

void add_unlisted_votes(const ElectionDefinition& definition, double unlisted_votes,
                        std::vector<CandidateVotes>& votes) {
  const auto other = std::ranges::find(definition.parties, PartyKind::other, &Party::kind);
  if (unlisted_votes <= 0 || other == definition.parties.end()) return;
  const PartyIndex party(other - definition.parties.begin());
  if (!are_shares(votes)) unlisted_votes = std::round(unlisted_votes);
  auto entry = std::ranges::find(votes, party, &CandidateVotes::party);
  if (entry == votes.end()) entry = votes.insert(entry, {.party = party});
  entry->votes += unlisted_votes;
}

std::optional<std::size_t> find_candidate_limit(std::span<const DistrictResult> results,
                                                std::size_t party_count) {
  constexpr std::size_t kMinDistrictCount = 10;
  std::vector<std::size_t> listing_counts(party_count);
  std::size_t limit = 0;
  for (const DistrictResult& result : results) {
    limit = std::max(limit, result.votes.size());
    for (const CandidateVotes& entry : result.votes) ++listing_counts[entry.party];
  }
  const auto full_count =
      std::ranges::count(results, limit, [](const DistrictResult& it) { return it.votes.size(); });
  const auto contender_count =
      std::ranges::count_if(listing_counts, [&](std::size_t count) { return 20 * count >= results.size(); });
  if (results.size() < kMinDistrictCount || 10 * full_count < 9 * std::ssize(results) ||
      std::cmp_less_equal(contender_count, limit))
    return std::nullopt;
  return limit;
}

}  // namespace hustings
