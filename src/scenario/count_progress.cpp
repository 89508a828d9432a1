#include "scenario/count_progress.hpp"

#include "districts/ticket_splitting.hpp"

namespace hustings {
namespace {

// Fractions of a district's expected turnout.
constexpr double kMinFinalTurnout = 0.6;     // a smaller count is unfinished, unless it has a status
constexpr double kUsualFinalTurnout = 0.87;  // about three standard deviations below the expected value
constexpr double kMaxEstimatedCount = 0.95;

struct CountSize {
  double total_votes = 0;  ///< scaled up for the parties that are not listed
  double lead = 0;
  std::optional<double>
      turnout_ratio;  ///< `total_votes` over the previous turnout, if both are numbers of votes
  /// Where the previous turnout is unknown and the count is of votes: `total_votes` over the seat count.
  std::optional<double> votes_per_seat;
  bool lacks_contender = false;
  bool has_lists = false;
  bool lists_one_party = false;  ///< although several stand
};

CountSize measure_count(const ShareDistribution& distribution, const Declaration& declaration) {
  constexpr double kContenderShare = 0.15;
  const CandidateTable& table = distribution.candidates;
  const std::vector<CandidateVotes>& votes = get_reported_votes(declaration.result);
  const bool is_final_pair = &votes == &declaration.result.final_pair;
  CountSize size;
  double listed_share = 0;
  for (const std::size_t c : table.get_candidate_indices(declaration.district)) {
    if (is_final_pair || std::ranges::contains(votes, table.records[c].party, &CandidateVotes::party)) {
      listed_share += distribution.shares[c];
    } else if (distribution.shares[c] > 0) {
      size.lacks_contender = size.lacks_contender || distribution.shares[c] >= kContenderShare;
      size.lists_one_party = votes.size() == 1;
    }
  }
  std::vector<double> counts = {0, 0};
  for (const CandidateVotes& entry : votes) counts.push_back(entry.votes);
  std::ranges::sort(counts, std::greater());
  // The seats of lists depend on all the votes, however large the lead.
  size.has_lists = has_list_votes(distribution.get_definition(), declaration.district);
  size.lead = size.has_lists ? 0 : counts[0] - counts[1];
  size.total_votes = compute_sum(counts) / std::max(listed_share, kContenderShare);
  const auto parent = table.children.find(declaration.district);
  const double previous = parent == table.children.end() ? table.expected_votes[declaration.district]
                                                         : table.sum_votes(parent->second);
  if (are_shares(votes)) return size;
  if (previous > kMaxPercentageTotal) {
    size.turnout_ratio = size.total_votes / previous;
  } else {
    size.votes_per_seat =
        size.total_votes /
        std::max(1, distribution.get_definition().districts[declaration.district].seat_count);
  }
  return size;
}

/// Judges the size of a count by the other counts, where the previous turnout is unknown.
class PeerComparison {
 public:
  PeerComparison(std::span<const CountSize> sizes, bool have_all_reported)
      : min_complete_fraction_(have_all_reported ? 0.25 : 0.5) {
    // Until every district has reported, all the counts may be early ones.
    constexpr double kAssumedVotesPerSeat = 20'000;
    std::vector<double> counts;
    for (const CountSize& size : sizes) {
      if (size.votes_per_seat > 0) counts.push_back(*size.votes_per_seat);
    }
    std::ranges::sort(counts);
    usual_votes_per_seat_ = std::max(counts.empty() ? 1 : compute_sorted_quantile(counts, 0.75),
                                     have_all_reported ? 1 : kAssumedVotesPerSeat);
  }

  /// The fraction counted, if the count is too small to be complete.
  [[nodiscard]] std::optional<double> find_unfinished_fraction(const CountSize& size) const {
    if (!size.votes_per_seat || *size.votes_per_seat >= min_complete_fraction_ * usual_votes_per_seat_)
      return std::nullopt;
    return *size.votes_per_seat / usual_votes_per_seat_;
  }

 private:
  double min_complete_fraction_;
  double usual_votes_per_seat_ = 0;
};

/// The change in the log of turnout: a national mean and regional differences from it, each shrunk towards
/// zero.
class TurnoutModel {
 public:
  explicit TurnoutModel(const ElectionDefinition& definition)
      : definition_(definition), regions_(definition.regions.size()), changes_(definition.districts.size()) {}

  void add_district(DistrictIndex district, double ratio) {
    constexpr double kMaxChange = 0.5;
    changes_[district] = std::clamp(std::log(ratio), -kMaxChange, kMaxChange);
    nation_.add_value(*changes_[district]);
    regions_[definition_.districts[district].region].add_value(*changes_[district]);
  }

  /// From the other districts alone, so that a count cannot vouch for itself.
  [[nodiscard]] double predict_ratio(DistrictIndex district) const {
    constexpr double kPriorDistricts = 2;
    WeightedMean nation = nation_;
    WeightedMean region = regions_[definition_.districts[district].region];
    for (WeightedMean* mean : {&nation, &region})
      mean->add_value(changes_[district].value_or(0), changes_[district] ? -1 : 0);
    return std::exp(region.get_shrunk_mean(nation.get_shrunk_mean(0, kPriorDistricts), kPriorDistricts));
  }

 private:
  const ElectionDefinition& definition_;
  WeightedMean nation_;
  std::vector<WeightedMean> regions_;
  std::vector<std::optional<double>> changes_;
};

/// The fraction counted, if the result states it.
std::optional<double> get_stated_count(const DistrictResult& result, const CountSize& size) {
  if (result.counted) {
    const bool is_open = result.status == CountStatus::counting || (size.lists_one_party && !result.winner);
    return std::min(*result.counted, is_open ? kAlmostAll : 1);
  }
  if (result.status == CountStatus::declared && !size.lists_one_party) return 1;
  return std::nullopt;
}

/// `fraction` is the count's size over the expected turnout.
bool is_count_complete(const DistrictResult& result, const CountSize& size, std::optional<double> fraction,
                       bool has_running_counts, bool have_all_reported) {
  constexpr double kLowFinalTurnout = 0.7;
  constexpr double kLowFinalTurnoutAtEnd = 0.8;
  if (result.status == CountStatus::counting || size.lists_one_party) return false;
  if (result.winner)
    return fraction.value_or(1) >= (has_running_counts ? kMaxEstimatedCount : kMinFinalTurnout);
  if (size.lacks_contender) return false;
  if (!fraction) return true;
  if (has_running_counts)
    return *fraction >= 1 ||
           (*fraction >= kMaxEstimatedCount && size.lead > size.total_votes * (1 - kUsualFinalTurnout));
  const double outstanding_votes = size.total_votes * (1 / *fraction - 1);
  if (*fraction >= (have_all_reported && !size.has_lists ? kLowFinalTurnoutAtEnd : kUsualFinalTurnout))
    return true;
  return *fraction >= kMinFinalTurnout &&
         size.lead > outstanding_votes / (*fraction >= kLowFinalTurnout ? 3 : 1);
}

}  // namespace

bool has_list_votes(const ElectionDefinition& definition, DistrictIndex district) {
  return std::holds_alternative<PartyList>(definition.system.district_rule) ||
         is_list_ballot(definition.districts[district]);
}

const std::vector<CandidateVotes>& get_reported_votes(const DistrictResult& result) {
  return result.compute_total_votes() > 0 ? result.votes : result.final_pair;
}

CountEstimate estimate_counts(const ShareDistribution& distribution,
                              std::span<const Declaration> declarations) {
  constexpr double kRunningFraction = 0.1;
  std::vector<CountSize> sizes;
  WeightedMean small_counts;
  for (const Declaration& declaration : declarations) {
    const CountSize& size = sizes.emplace_back(measure_count(distribution, declaration));
    if (size.total_votes > 0 && size.turnout_ratio)
      small_counts.add_value(*size.turnout_ratio < kMinFinalTurnout ? 1 : 0);
  }
  // Where many counts are plainly unfinished, a large one is not evidently final either.
  const bool has_running_counts = small_counts.total > 1 && small_counts.get_mean() > kRunningFraction;

  TurnoutModel turnout(distribution.get_definition());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const DistrictResult& result = declarations[i].result;
    const std::optional<double> stated = get_stated_count(result, sizes[i]);
    const double counted =
        stated.value_or(has_running_counts || result.status == CountStatus::counting ? 0 : 1);
    if (counted >= kUnknownCount && !sizes[i].lacks_contender &&
        sizes[i].turnout_ratio.value_or(0) / counted >= kMinFinalTurnout)
      turnout.add_district(declarations[i].district, *sizes[i].turnout_ratio / counted);
  }

  const bool have_all_reported = sizes.size() == distribution.candidates.get_district_count();
  const PeerComparison peers(sizes, have_all_reported);
  CountEstimate estimate{.expected_votes = distribution.candidates.expected_votes};
  for (DistrictIndex district; district < estimate.expected_votes.size(); ++district)
    estimate.expected_votes[district] *= turnout.predict_ratio(district);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const auto& [district, result] = declarations[i];
    const CountSize& size = sizes[i];
    auto fraction =
        size.turnout_ratio.transform([&](double ratio) { return ratio / turnout.predict_ratio(district); });
    if (!fraction && !result.winner) fraction = peers.find_unfinished_fraction(size);
    const double inferred = is_count_complete(result, size, fraction, has_running_counts, have_all_reported)
                                ? 1
                                : std::min(fraction.value_or(kUnknownCount), kMaxEstimatedCount);
    const double counted = size.total_votes > 0 ? get_stated_count(result, size).value_or(inferred) : 0;
    estimate.counted.push_back(counted);
    if (counted == 1 && fraction >= kMinFinalTurnout && estimate.expected_votes[district] > 0)
      estimate.expected_votes[district] = size.total_votes;
  }
  return estimate;
}

}  // namespace hustings
