#pragma once

// Where preferences go. An excluded candidate's votes divide among those left in proportion to
// exp(affinity between the two parties) x (the receiver's first preferences)^popularity.

#include <map>

#include "base/fields.hpp"
#include "base/parameter_range.hpp"
#include "count/count.hpp"
#include "election/election.hpp"

namespace hustings {

/// The standard deviation of the log odds of a flow that nothing has measured. Two span flows from 8% to 92%.
inline constexpr double kPriorFlowDeviation = 1.2;

/// The values here are priors.
struct FlowParameters {
  std::map<std::string, std::map<std::string, double>> affinity;  ///< by party id: from, then to
  double partners = 1.8;  ///< the affinity within a bloc, where the pair has none of its own
  double popularity = 0.2;
  std::map<std::string, double> exhaustion;  ///< by party id, where preferences are optional
  double usual_exhaustion = 0.4;
  // Standard deviations of the flow offset (count.hpp).
  double common_error = 0.06;  ///< shared by all parties, from one election to the next
  double party_error = 0.1;
  double seat_error = 0.12;
  /// The standard deviation of the log of the affinities to a candidate outside the two blocs, in one
  /// district.
  double appeal_error = 0.5;
  HUSTINGS_FIELDS(affinity, partners, popularity, exhaustion, usual_exhaustion, common_error, party_error,
                  seat_error, appeal_error)
  bool operator==(const FlowParameters&) const = default;
  static constexpr ParameterRange kRanges[] = {{"exhaustion", 0, 1}, {"usual_exhaustion", 0, 1}};
};

/// The parameters laid out by one election's parties.
class FlowModel {
 public:
  FlowModel() = default;
  FlowModel(const ElectionDefinition& definition, const FlowParameters& parameters, AllocationRule rule);

  [[nodiscard]] double get_affinity(PartyIndex from, PartyIndex to) const { return affinity_[from][to]; }
  /// The rules for candidates of these parties, expected to have these first preferences.
  [[nodiscard]] CountRules make_count_rules(std::span<const PartyIndex> parties,
                                            std::span<const double> shares) const;
  [[nodiscard]] CountRules make_count_rules(const DistrictResult& result) const;
  /// The count that a result's first preferences would give.
  [[nodiscard]] DistrictCount count_result(const DistrictResult& result, double flow_offset = 0) const;
  /// The first candidate's share of `pair`, which are indices in the result's votes, if neither is excluded.
  [[nodiscard]] double count_pair(const DistrictResult& result,
                                  std::pair<std::size_t, std::size_t> pair) const;
  /// The flow offset under which they give its two-party vote; empty if it lacks either.
  [[nodiscard]] std::optional<double> estimate_flow_offset(const DistrictResult& result) const;

 private:
  AllocationRule rule_;
  Grid<double> affinity_;  ///< as multipliers
  std::vector<double> exhaustion_;
  std::vector<int> side_;
  double popularity_ = 0;
};

/// The fraction of a candidate's votes that would go to the first bloc's leader rather than the second's.
double compute_first_bloc_flow(const CountRules& rules, std::size_t candidate, double flow_offset);

/// Fits the transfers in these elections' results, with more weight on recent ones.
FlowParameters fit_flows(std::span<const Election* const> elections);

/// Estimates preference flows from the previous result when no training election is available. Without
/// earlier transfers it returns `borrowed` if its affinities name this election's parties, and otherwise
/// fits them to the previous two-party votes and final pairs.
FlowParameters estimate_fallback_flows(const ElectionDefinition& definition, FlowParameters borrowed);

}  // namespace hustings
