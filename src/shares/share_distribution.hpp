#pragma once

#include "count/flows.hpp"
#include "shares/candidate_table.hpp"
#include "shares/shared_factors.hpp"

namespace hustings {

/// What a district's count so far says of its preference flows.
struct ReportedFlows {
  std::vector<double> log_appeals;  ///< by index in the district: added to the log of each affinity to it
  double error_scale = 1;           ///< multiplies every error in the district's flows
  std::optional<double> two_party;  ///< of a complete count whose first preferences are unknown
};

/// How preferences are counted, and the uncertainty of their flows.
struct Preferences {
  FlowModel flows;
  FlowParameters errors;
  std::vector<double> district_flow_offsets;
  std::vector<double> party_flow_offsets;
  /// Empty, or by district: the mean of a two-party vote that is modelled directly (VoteShareBatch).
  std::vector<double> uniform_two_party;
  std::vector<double> to_first_bloc;        ///< by party, nationally
  std::vector<SparseVector> flow_loadings;  ///< empty, or by party: its flow offset's error, over factors
  std::map<std::size_t, ReportedFlows> reported;  ///< by district
};

/// A condition that a party wins a district.
struct Pin {
  DistrictIndex district;
  PartyIndex party;
};

/// The joint distribution of every candidate's share, which is all that a simulation knows of a model.
///
///     root  = centre + shared error + deviation x residual
///     share = max(root, 0)^2 / the sum of the same over the district
///
/// The division gives rivals their negative correlation: equal independent errors of size s give a share p a
/// standard deviation of 2 s sqrt(p (1 - p)). Centres follow from the expected shares (root_moments.hpp).
struct ShareDistribution {
  CandidateTable candidates;
  CandidateVector shares;         ///< expected values; zero for a candidate who has withdrawn
  CandidateVector deviations;     ///< the standard deviation of each residual
  double degrees_of_freedom = 0;  ///< of the residuals, which are independent Student-t variables
  SharedFactors factors;
  Preferences preferences;

  std::vector<std::optional<PartyIndex>> declared;  ///< by district: the winner, once it is known
  std::vector<Pin> pins;
  std::vector<PartyIndex> fixed_groups;  ///< the polling groups whose national share has no error

  [[nodiscard]] const ElectionDefinition& get_definition() const { return *candidates.definition; }
  [[nodiscard]] bool has_two_party() const { return get_definition().blocs.size() >= 2; }
  /// Whether the district's first preferences have no error.
  [[nodiscard]] bool has_exact_shares(std::size_t district) const;
  [[nodiscard]] CountRules make_count_rules(std::size_t district) const;
  /// The expected flow offsets, by index in the district.
  [[nodiscard]] std::vector<double> get_flow_offsets(std::size_t district) const;
  [[nodiscard]] DistrictCount count_expected_shares(std::size_t district) const;
  /// By candidate: the standard deviation of its root from all errors together.
  [[nodiscard]] CandidateVector compute_total_deviations() const;
};

}  // namespace hustings
