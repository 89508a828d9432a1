#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "districts/build_state.hpp"
#include "districts/factor_design.hpp"
#include "districts/ticket_splitting.hpp"
#include "eve_model.hpp"
#include "shares/root_moments.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

/// The features before any swing.
std::vector<CandidateFeatures> compute_initial_features(const DistrictModel& model) {
  return compute_features(model.initial_state->get_feature_inputs());
}

/// The fifth candidate is new, stands in the first district alone, and is polled among the others.
Election make_newcomer_election(PartyKind kind, std::size_t district_count = 60) {
  Election election = make_synthetic_election({.seats = district_count, .regions = 1, .polls = 3});
  ElectionDefinition& definition = election.definition;
  definition.parties[3].kind = PartyKind::other;
  definition.districts[0].candidates.push_back({.party = PartyIndex(definition.parties.size())});
  definition.parties.push_back({.id = "new", .name = "New", .kind = kind, .polled_as = PartyIndex(3)});
  for (Poll& poll : election.polls) poll.shares.emplace_back();
  return election;
}

TEST(Errors, SharedAndResidualErrorsGrowWithTheSwing) {
  const auto compute_deviations = [](const PartialShares& polls) {
    Election election = make_synthetic_election();
    set_poll_shares(election, polls);
    const DistrictModel model = build_eve_model(election);
    // The first factor is the first party's in the first region.
    return std::pair(model.deviations[0], model.factors.mixing[0][0].weight);
  };
  const auto [residual, shared] = compute_deviations({0.42, 0.36, 0.14, 0.08});
  const auto [wider_residual, wider_shared] = compute_deviations({0.42, 0.16, 0.34, 0.08});
  EXPECT_GT(wider_residual, 1.2 * residual);
  EXPECT_GT(wider_shared, 1.3 * shared);
}

TEST(Errors, AnUnpolledRegionalPartyVariesAsInARegionApart) {
  Election election = make_synthetic_election({.shares = {0.4, 0.3, 0.25, 0.05}, .polls = 3});
  ElectionDefinition& definition = election.definition;
  definition.parties[3].kind = PartyKind::other;
  definition.parties[2].polled_as = PartyIndex(3);
  for (District& district : definition.districts) {
    if (district.region != definition.districts[0].region)
      district.candidates.erase(district.candidates.begin() + 2);
  }
  set_poll_shares(election, {0.5, 0.38, std::nullopt, 0.12});
  const auto compute_shared_variance = [&](double apart) {
    Parameters parameters;
    parameters.seats.apart = apart;
    const DistrictModel model = build_eve_model(election, {}, parameters);
    const auto loadings = model.factors.get_loadings(2);
    return compute_bilinear_form(loadings, model.factors.compute_covariance(), loadings);
  };
  // The national error of the others, of which it is most, cancels about half of the increase.
  EXPECT_GT(compute_shared_variance(0.09) - compute_shared_variance(0.06), (square(0.09) - square(0.06)) / 3);
}

TEST(Errors, APartyIsMinorOnlyRelativeToTheLargest) {
  const auto get_second_party_minorness = [](const std::vector<double>& shares) {
    const Election election = make_synthetic_election({.shares = shares, .polls = 3});
    return compute_initial_features(build_eve_model(election))[1].is_minor;
  };
  EXPECT_GT(get_second_party_minorness({0.55, 0.2, 0.15, 0.1}), 0.8);
  EXPECT_LT(get_second_party_minorness({0.24, 0.2, 0.19, 0.19, 0.18}), 0.1);
}

TEST(Errors, AContenderFactorLeavesItsPartysTotalAlone) {
  const Election election = make_synthetic_election({.polls = 3});
  const DistrictModel model = build_eve_model(election);
  const CandidateTable& table = model.candidates;
  const std::vector<CandidateFeatures> features = compute_initial_features(model);
  const std::vector<FactorDesign> designs = design_factors(table, model.similarity, features);
  const auto design = std::ranges::find(designs, ErrorKind::contender, &FactorDesign::kind);
  ASSERT_NE(design, designs.end());

  // A step of 0.02 on an uncentred factor would move the total by about a point.
  const CandidateVector& before = model.initial_state->model.shares;
  CandidateVector after = before;
  for (const auto& [c, weight] : design->loadings) after[c] = square(std::sqrt(after[c]) + 0.02 * weight);
  for (const DistrictIndex district : table.polled) normalise_sum(table.slice_district(district, after));
  EXPECT_NEAR(table.aggregate_shares(table.polled, after)[0], table.aggregate_shares(table.polled, before)[0],
              0.0005);
}

TEST(Errors, PolarisationMovesRivalsTogetherInTheirStrongholds) {
  const Election election = make_synthetic_election({.polls = 3});
  Parameters parameters;
  const auto compute_covariance = [&](double log_size) {
    parameters.seats.errors["polarisation"] = log_size;
    const DistrictModel model = build_eve_model(election, {}, parameters);
    const std::vector<CandidateFeatures> features = compute_initial_features(model);
    std::array<std::size_t, 2> strongest = {0, 1};
    for (std::size_t c = 0; c < features.size(); ++c) {
      if (c % 4 < 2 && features[c].lean > features[strongest[c % 4]].lean) strongest[c % 4] = c;
    }
    return compute_bilinear_form(model.factors.get_loadings(strongest[0]), model.factors.compute_covariance(),
                                 model.factors.get_loadings(strongest[1]));
  };
  EXPECT_GT(compute_covariance(0), compute_covariance(-4) + square(0.015));
}

TEST(Errors, ANewIndependentBreaksThroughAtTheFittedRate) {
  constexpr int kDrawCount = 40'000;
  const Election election = make_newcomer_election(PartyKind::independent);
  Parameters parameters;
  parameters.seats.newcomers = {.independent_share = 0.03, .breakthrough = 0.01};
  const DistrictModel model = build_eve_model(election, {}, parameters);

  // The rivals' squared roots are taken to add up to their expected share.
  const double centre = compute_root_moments(model).centres[4];
  std::mt19937 random(1);
  std::student_t_distribution<double> student(4);  // its variance is 2
  int breakthrough_count = 0;
  for (int draw = 0; draw < kDrawCount; ++draw) {
    const double votes =
        square(std::max(0.0, centre + model.deviations[4] * student(random) / std::sqrt(2.0)));
    breakthrough_count += votes / (votes + 1 - model.shares[4]) > 0.25 ? 1 : 0;
  }
  EXPECT_NEAR(static_cast<double>(breakthrough_count) / kDrawCount, 0.01, 0.003);
}

TEST(Errors, ANewLocalPartyHasANewIndependentsTail) {
  const auto compute_deviation = [](PartyKind kind) {
    return build_eve_model(make_newcomer_election(kind)).deviations[4];
  };
  EXPECT_NEAR(compute_deviation(PartyKind::party), compute_deviation(PartyKind::independent), 0.005);
}

TEST(Errors, ANewPartyInTheOnlyDistrictIsNotLocal) {
  const Election election = make_newcomer_election(PartyKind::party, 1);
  EXPECT_FALSE(compute_initial_features(build_eve_model(election))[4].is_of_new_local_party);
}

TEST(TicketSplitting, RecoversAPlantedSlope) {
  // Roots go from (0.8, 0.6) to (0.6, 0.8) on the list ballot, and halfway there on the district ballot.
  Election election = make_synthetic_election({.seats = 1, .shares = {0.5, 0.5}, .regions = 1, .polls = 0});
  const auto make_result = [](double district_share, double list_share) {
    const auto split_votes = [](double share) {
      return std::vector<CandidateVotes>{{PartyIndex(0), 1000 * share}, {PartyIndex(1), 1000 * (1 - share)}};
    };
    return ElectionResult{.districts = {{.votes = split_votes(district_share)}},
                          .list_votes = {split_votes(list_share)}};
  };
  election.definition.earlier_results = {make_result(0.64, 0.64)};
  election.result = make_result(0.5, 0.36);
  // The data's precision is 2 (0.2 / 0.02)^2 = 200, and the prior's is 1 / 0.25^2 = 16.
  EXPECT_NEAR(fit_split_slope(std::array<const Election*, 1>{&election}, 1), (200 * 0.5 + 16) / 216, 1e-9);
}

}  // namespace
}  // namespace hustings
