#include "model/fit.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/text.hpp"
#include "stats/shares.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

struct PlantedValues {
  double incumbent = 0;  ///< added to the root of every second candidate of the first party
  double residual = 0.02;
  double region = 0;
};

/// Adds the planted errors to the roots of `previous`, and rescales each district.
ElectionResult draw_result(const ElectionDefinition& definition, ElectionResult previous,
                           const PlantedValues& planted, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  std::student_t_distribution<double> student(4);  // its variance is 2
  std::vector<double> regional_errors(4 * definition.regions.size());
  for (double& error : regional_errors) error = planted.region * normal(random);
  for (std::size_t index = 0; index < definition.districts.size(); ++index) {
    const District& district = definition.districts[index];
    const Shares shares = previous.districts[index].compute_party_shares(4);
    for (CandidateVotes& row : previous.districts[index].votes) {
      const double root = std::sqrt(shares[row.party]) + planted.residual * student(random) / std::sqrt(2.0) +
                          regional_errors[4 * district.region + row.party] +
                          (district.candidates[row.party].incumbent ? planted.incumbent : 0);
      row.votes = 40'000 * square(std::max(root, 0.01));
    }
  }
  return previous;
}

Election make_training_sample(unsigned seed, const PlantedValues& planted) {
  Election election = make_synthetic_election({.seats = 150, .regions = 10, .polls = 3, .seed = seed});
  ElectionDefinition& definition = election.definition;
  definition.id = concat("sample-", seed);
  definition.date = definition.date - static_cast<int>(seed);
  definition.family = "test";
  for (std::size_t index = 0; index < definition.districts.size(); index += 2)
    definition.districts[index].candidates[0].incumbent = true;
  election.result = draw_result(definition, definition.earlier_results[0], planted, seed);
  return election;
}

std::vector<const Election*> list_addresses(const std::vector<Election>& elections) {
  std::vector<const Election*> addresses;
  addresses.reserve(elections.size());
  for (const Election& election : elections) addresses.push_back(&election);
  return addresses;
}

TEST(Fit, RecoversAPlantedEffectAndErrors) {
  std::vector<Election> elections;
  for (unsigned seed = 1; seed <= 8; ++seed) {
    elections.push_back(make_training_sample(seed, {.incumbent = 0.03, .residual = 0.02, .region = 0.025}));
    elections.back().definition.family = concat("country", seed);
  }
  const DistrictParameters fitted = fit_district_parameters(list_addresses(elections), {});
  // The estimate is a posterior mean. The prior is 0 +- 0.015, and one election's variance about it is about
  // 0.00016 from pooling plus 0.0002 from sampling, so 8 elections recover about 5/6 of the planted value.
  EXPECT_NEAR(fitted.effects.at("incumbent"), 0.03 * 5 / 6, 0.006);
  // Both are for a churn of 3 points, which is about what these errors cause.
  const double log_churn = std::log(0.08 / 0.13);
  const double log_residual = fitted.errors.at("base") + fitted.errors.at("churn") * log_churn;
  EXPECT_NEAR(std::exp(log_residual), 0.02, 0.004);
  EXPECT_NEAR(
      std::exp(log_residual + fitted.errors.at("region") + fitted.errors.at("shared-churn") * log_churn),
      0.025, 0.007);
}

TEST(Fit, CountsAPatternThatASharedFactorCouldMakeAsOneObservation) {
  // The same number of incumbents gain the same amount, in all regions or else in one region alone.
  const auto fit_incumbent_effect = [](bool is_one_region) {
    Election election = make_training_sample(1, {});
    ElectionDefinition& definition = election.definition;
    for (std::size_t index = 0; index < definition.districts.size(); ++index) {
      definition.districts[index].region = RegionIndex(index / 15);
      definition.districts[index].candidates[0].incumbent = is_one_region ? index < 15 : index % 10 == 0;
    }
    election.result =
        draw_result(definition, definition.earlier_results[0], {.incumbent = 0.04, .residual = 0.002}, 1);
    return fit_district_parameters(std::array<const Election*, 1>{&election}, {}).effects.at("incumbent");
  };
  EXPECT_GT(fit_incumbent_effect(false), 1.3 * fit_incumbent_effect(true));
}

TEST(Fit, CountsHowOftenNewIndependentsBreakThrough) {
  Election election = make_training_sample(1, {});
  ElectionDefinition& definition = election.definition;
  const PartyIndex party(definition.parties.size());
  definition.parties.push_back(
      {.id = "ind", .name = "Independent", .kind = PartyKind::independent, .polled_as = PartyIndex(3)});
  election.polls.clear();
  for (std::size_t index = 0; index < 100; ++index) {
    definition.districts[index].candidates.push_back({.party = party});
    DistrictResult& result = election.result->districts[index];
    result.votes.push_back({party, result.compute_total_votes() / (index < 5 ? 1 : 99)});
  }
  const NewcomerParameters fitted =
      fit_district_parameters(std::array<const Election*, 1>{&election}, {}).newcomers;
  // Five of 100 take half of the vote and the rest 1%. The priors count as 200 and 30 candidates.
  EXPECT_NEAR(fitted.breakthrough, (5 + 200 * 0.005) / 300, 1e-9);
  EXPECT_NEAR(fitted.independent_share, (5 * 0.5 + 95 * 0.01 + 30 * 0.015) / 130, 1e-9);
}

TEST(Fit, IgnoresTheTargetAndLaterElections) {
  std::vector<Election> elections;  // by decreasing date
  for (unsigned seed = 1; seed <= 4; ++seed)
    elections.push_back(make_training_sample(seed, {.incumbent = 0.03}));
  const auto fit_second = [&] { return fit_parameters(&elections[1].definition, list_addresses(elections)); };
  const Parameters fitted = fit_second();
  EXPECT_EQ(fitted.fitted_through, elections[2].definition.date);

  for (unsigned seed = 1; seed <= 2; ++seed) elections[seed - 1] = make_training_sample(seed, {-0.2, 0.1});
  EXPECT_EQ(fit_second().seats.effects, fitted.seats.effects);
  EXPECT_EQ(fit_second().seats.errors, fitted.seats.errors);
  elections[2] = make_training_sample(3, {-0.2, 0.1});
  EXPECT_NE(fit_second().seats.effects, fitted.seats.effects);
}

TEST(Fit, LearnsTheErrorSizeFromTheTargetsOwnEarlierResults) {
  const auto fit_base_error = [](double residual) {
    ElectionDefinition definition = make_synthetic_election({.seats = 150}).definition;
    auto& results = definition.earlier_results;
    results.insert(results.begin(), draw_result(definition, results[0], {.residual = residual}, 1));
    results[1].date = *results[0].date - 1461;
    return std::exp(fit_parameters(&definition, {}).seats.errors.at("base"));
  };
  EXPECT_GT(fit_base_error(0.06), 1.4 * fit_base_error(0.015));
}

}  // namespace
}  // namespace hustings
