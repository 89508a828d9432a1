#include "scenario/unlisted_votes.hpp"

#include <algorithm>

#include "scenario/reported_votes.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// A count of lists is unfinished if it omits parties that are expected to have more than this together.
constexpr double kMaxUnlistedShare = 0.03;
/// A list that is expected to have this multiple of the weakest one listed was not omitted for its size.
constexpr double kMaxShortfall = 3;

/// By candidate: its expected share over that of the weakest one listed; 0 if it is listed itself.
struct OmittedStrengths {
  std::vector<double> ratios;
  double weakest_votes = 0;
  double weakest_share = 0;
};

OmittedStrengths compare_with_weakest(const PartialShares& votes, std::span<const double> expected) {
  const Shares shares = fill_unlisted_shares(votes, expected, std::nullopt);
  OmittedStrengths strengths{std::vector<double>(votes.size())};
  std::optional<std::size_t> weakest;
  for (std::size_t i = 0; i < votes.size(); ++i) {
    if (votes[i] > 0.0 && (!weakest || votes[i] < votes[*weakest])) weakest = i;
  }
  if (!weakest) return strengths;
  strengths.weakest_votes = *votes[*weakest];
  strengths.weakest_share = shares[*weakest];
  for (std::size_t i = 0; i < votes.size(); ++i)
    strengths.ratios[i] = votes[i] ? 0 : shares[i] / shares[*weakest];
  return strengths;
}

/// A table omits the weakest candidates, so one who was expected to beat the weakest listed did not, and one
/// expected to have far more did not stand.
void bound_unlisted_votes(std::span<const double> expected, PartialShares& votes) {
  constexpr double kBelowWeakest = 0.9;
  const OmittedStrengths strengths = compare_with_weakest(votes, expected);
  for (std::size_t i = 0; i < votes.size(); ++i) {
    if (strengths.ratios[i] > 1)
      votes[i] = strengths.ratios[i] > kMaxShortfall ? 0 : kBelowWeakest * strengths.weakest_votes;
  }
}

/// The expected share of the parties that `votes` omit.
double sum_unlisted_shares(const CandidateTable& table, DistrictIndex district,
                           std::span<const double> expected, const PartialShares& votes) {
  double total = 0;
  for (std::size_t i = 0; i < votes.size(); ++i)
    total += !votes[i] && table.is_partisan(table.offsets[district] + i) ? expected[i] : 0;
  return total;
}

/// Discards a figure for "others" that is large enough to hold the parties which `votes` omit.
void remove_inflated_others(const CandidateTable& table, DistrictIndex district,
                            std::span<const double> expected, PartialShares& votes) {
  double total_votes = 0;
  for (const auto& count : votes) total_votes += count.value_or(0);
  const double unlisted_share = sum_unlisted_shares(table, district, expected, votes);
  for (std::size_t i = 0; i < votes.size() && unlisted_share > kMaxUnlistedShare; ++i) {
    if (!table.is_partisan(table.offsets[district] + i) &&
        votes[i] > (expected[i] + unlisted_share / 2) * total_votes)
      votes[i].reset();
  }
}

/// Whether a report omits large lists that are not `is_listed` in any district, and its turnout leaves room
/// for them.
bool has_omitted_contender(const ShareDistribution& model, const Declaration& declaration, double counted,
                           const std::vector<bool>& is_listed) {
  constexpr double kMinContenderShare = 0.1;
  const auto& [district, result] = declaration;
  const CandidateTable& table = model.candidates;
  if (!has_list_votes(model.get_definition(), district) || result.compute_total_votes() == 0) return false;
  const OmittedStrengths strengths =
      compare_with_weakest(assign_votes(model, declaration), table.slice_district(district, model.shares));
  double missing_share = 0;
  for (std::size_t i = 0; i < strengths.ratios.size(); ++i) {
    if (strengths.ratios[i] > kMaxShortfall && !is_listed[table.records[table.offsets[district] + i].party])
      missing_share += strengths.ratios[i] * strengths.weakest_share;
  }
  if (missing_share <= kMinContenderShare) return false;
  const double expected_votes = table.expected_votes[district];
  return are_shares(result.votes) || expected_votes <= kMaxPercentageTotal ||
         result.compute_total_votes() < (1 - missing_share / 2) * counted * expected_votes;
}

}  // namespace

std::optional<double> find_listed_fraction(const DistrictResult& result, double counted) {
  if (counted < 1 || !are_shares(result.votes)) return std::nullopt;
  const double total = result.compute_total_votes();
  return std::min(1.0, total / infer_share_scale(total));
}

Shares fill_unlisted_shares(const PartialShares& votes, std::span<const double> expected,
                            std::optional<double> listed_fraction) {
  constexpr double kNoVotes = 1e-9;  // a share of zero would mean a withdrawal
  double listed_votes = 0;
  double listed_share = 0;
  for (std::size_t i = 0; i < votes.size(); ++i) {
    listed_votes += votes[i].value_or(0);
    listed_share += votes[i] ? expected[i] : 0;
  }
  Shares shares(expected.begin(), expected.end());
  for (std::size_t i = 0; i < votes.size() && listed_votes > 0; ++i) {
    if (votes[i]) {
      shares[i] = std::max(*votes[i] / listed_votes * listed_fraction.value_or(listed_share), kNoVotes);
    } else if (listed_fraction && expected[i] > 0) {
      shares[i] = std::max(expected[i] / (1 - listed_share) * (1 - *listed_fraction), kNoVotes);
    }
  }
  normalise_sum(shares);
  return shares;
}

bool is_selective_count(const ShareDistribution& model, std::span<const Declaration> declarations,
                        std::span<const double> counted) {
  std::vector<bool> is_listed(model.candidates.get_party_count());
  for (const Declaration& declaration : declarations) {
    for (const CandidateVotes& entry : declaration.result.votes) is_listed[entry.party] = true;
  }
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    if (has_omitted_contender(model, declarations[i], counted[i], is_listed)) return true;
  }
  return false;
}

bool bound_unlisted_lists(const CandidateTable& table, DistrictIndex district,
                          std::span<const double> expected, bool is_selective, PartialShares& votes) {
  remove_inflated_others(table, district, expected, votes);
  if (!is_selective) bound_unlisted_votes(expected, votes);
  return sum_unlisted_shares(table, district, expected, votes) <= kMaxUnlistedShare;
}

}  // namespace hustings
