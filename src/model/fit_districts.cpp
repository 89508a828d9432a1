#include "model/fit_districts.hpp"

#include "base/parallel.hpp"
#include "districts/effects.hpp"
#include "districts/likelihoods.hpp"
#include "districts/stages.hpp"
#include "districts/ticket_splitting.hpp"
#include "districts/two_party.hpp"
#include "model/build.hpp"
#include "model/fit_seat_estimates.hpp"
#include "stats/optimise.hpp"
#include "stats/regression.hpp"

namespace hustings {
namespace {

constexpr double kTrainingHalfLife = 15 * kDaysPerYear;

struct TrainingElection {
  const Election* election = nullptr;
  double weight = 1;
  ModelBuildState state;  ///< its vote has the true national shares and no error
  CandidateVector observed_shares;
};

std::optional<TrainingElection> make_training_election(const Election& election,
                                                       const Parameters& parameters) {
  const ElectionSnapshot snapshot = election.get_snapshot(election.definition.date - 1);
  const CandidateTable table(snapshot.definition);
  CandidateVector observed_shares = table.match_result_shares(*election.result);
  if (compute_sum(observed_shares) == 0) return std::nullopt;
  VoteDistribution vote = model_vote(snapshot, parameters, {});
  const Shares national = table.aggregate_shares(table.polled, observed_shares);
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k)
    vote.national.mean[k] = std::max(national[vote.series.parties[k].party], kMinShare);
  std::ranges::fill(vote.national.covariance.get_cells(), 0);
  vote.local = estimate_local_polls(snapshot, vote, VoteConversion(snapshot, true), parameters.vote.trend);
  vote.two_party_gap = 0;
  return TrainingElection{&election, 1,
                          make_build_state(snapshot, vote, parameters.seats, parameters.flows,
                                           snapshot.definition.system.district_rule, {}),
                          std::move(observed_shares)};
}

NewcomerParameters fit_newcomers(std::span<const TrainingElection> elections,
                                 const NewcomerParameters& prior) {
  constexpr double kSharePriorCount = 30;
  constexpr double kBreakthroughPriorCount = 200;  // about one breakthrough
  constexpr double kMaxOtherShare = 0.1;           // the tail above it belongs to the residual
  WeightedMean other_share;
  WeightedMean independent_share;
  WeightedMean breakthrough;
  for (const TrainingElection& training : elections) {
    for (std::size_t c = 0; c < training.observed_shares.size(); ++c) {
      const CandidateFeatures& features = training.state.fixed->features[c];
      const double share = training.observed_shares[c];
      if (features.is_partisan || !features.is_imputed || share == 0) continue;
      if (features.is_new_independent) {
        independent_share.add_value(share, training.weight);
        breakthrough.add_value(share > kBreakthroughShare ? 1 : 0, training.weight);
      } else {
        other_share.add_value(std::min(share, kMaxOtherShare), training.weight);
      }
    }
  }
  return {other_share.get_shrunk_mean(prior.other_share, kSharePriorCount),
          independent_share.get_shrunk_mean(prior.independent_share, kSharePriorCount),
          breakthrough.get_shrunk_mean(prior.breakthrough, kBreakthroughPriorCount)};
}

/// The mean squared error of regional angles, weighted by share: with polls in all regions, and without them
/// in the regions apart. `training` must have had its national swing.
WeightedMean compute_regional_error(const TrainingElection& training, const DistrictParameters& parameters,
                                    bool use_polls) {
  constexpr double kMainlandDeviation = 0.02;
  const ModelBuildState& state = training.state;
  const CandidateTable& table = state.model.candidates;
  const RegionalVote regional = estimate_regional_vote(table, state.model.shares, state.vote, parameters,
                                                       kMainlandDeviation, use_polls);
  const auto home_regions = find_home_regions(*table.definition);
  WeightedMean error;
  for (RegionIndex r; r < table.regions.size(); ++r) {
    const Region& region = table.definition->regions[r];
    if (!use_polls && !region.apart) continue;
    const Shares expected = table.aggregate_shares(table.regions[r], state.model.shares);
    const Shares observed = table.aggregate_shares(table.regions[r], training.observed_shares);
    for (PartyIndex group; group < observed.size(); ++group) {
      if (home_regions[group] && region.polled) continue;  // its true national share determines it
      error.add_value(
          square(to_angle(observed[group]) - to_angle(expected[group]) - regional.shift[r][group]),
          observed[group]);
    }
  }
  return error;
}

bool has_local_polls(const TrainingElection& training, bool of_districts) {
  return std::ranges::any_of(training.state.vote.local, [&](const LocalPollEstimate& estimate) {
    return estimate.seat.has_value() == of_districts;
  });
}

void fit_regional_parameters(std::span<const TrainingElection> elections, DistrictParameters& fitted) {
  constexpr double kPriorElectionCount = 2;
  WeightedMean apart;
  for (const TrainingElection& training : elections) {
    if (const WeightedMean error = compute_regional_error(training, fitted, false); error.weight > 0)
      apart.add_value(error.get_mean(), training.weight);
  }
  fitted.apart = std::sqrt(apart.get_shrunk_mean(square(fitted.apart), kPriorElectionCount));
  fitted.regional_poll = minimise_on_grid({fitted.regional_poll, 0.015, 0.025, 0.04}, [&](double deviation) {
    DistrictParameters trial = fitted;
    trial.regional_poll = deviation;
    double total = 0;
    for (const TrainingElection& training : elections) {
      if (has_local_polls(training, false))
        total += training.weight * compute_regional_error(training, trial, true).get_mean();
    }
    return total;
  });
}

/// The part of each district's gap from uniform two-party swing that the results closed.
double fit_pendulum(std::span<const TrainingElection> elections, double prior) {
  constexpr double kPriorDeviation = 0.25;
  constexpr double kResidualVariance = 4 * square(0.03);  // with a design effect of 4
  Regression regression(1);
  regression.set_prior(0, prior, kPriorDeviation);
  for (const TrainingElection& training : elections) {
    const PartialShares gaps = compute_pendulum_gaps(training.state);
    for (std::size_t district = 0; district < gaps.size(); ++district) {
      const auto observed = training.election->result->districts[district].two_party;
      if (!gaps[district] || !observed) continue;
      regression.add_observation({&*gaps[district], 1},
                                 *observed - training.state.model.count_expected_shares(district).two_party,
                                 training.weight / kResidualVariance);
    }
  }
  return std::clamp(regression.compute_coefficients()[0], 0.0, 1.0);
}

/// The absolute error of the roots after the district polls, weighted by share.
double compute_district_poll_loss(std::span<const TrainingElection> elections,
                                  const DistrictParameters& trial) {
  double total = 0;
  for (const TrainingElection& training : elections) {
    if (!has_local_polls(training, true)) continue;
    ModelBuildState state = training.state;
    state.parameters = trial;
    run_build_steps(state, BuildStep::errors, BuildStep::errors);
    run_build_steps(state, BuildStep::district_polls, BuildStep::district_polls);
    for (std::size_t c = 0; c < training.observed_shares.size(); ++c) {
      if (training.observed_shares[c] == 0) continue;
      total += training.weight * training.observed_shares[c] *
               std::abs(std::sqrt(training.observed_shares[c]) - std::sqrt(state.model.shares[c]));
    }
  }
  return total;
}

/// Runs the build steps on every election, estimating each step's parameters before it.
class DistrictFit {
 public:
  /// Without `family`, pools over countries. With it, updates `others.seats` for that family.
  DistrictFit(std::optional<std::string_view> family, const Parameters& others, std::size_t threads)
      : family_(family), others_(others), threads_(threads) {
    if (!family) others_.seats = {};
    fitted_ = others_.seats;
  }

  DistrictParameters fit(std::span<const Election* const> elections) {
    prepare_elections(elections);
    if (elections_.empty()) return fitted_;
    fitted_.newcomers = fit_newcomers(elections_, fitted_.newcomers);
    // A forecast updates this slope with its own earlier results, so a family's fit would count them twice.
    if (!family_) fitted_.split_slope = fit_split_slope(elections, fitted_.split_slope);
    run_steps(BuildStep::national_swing, BuildStep::national_swing);
    fit_regional_parameters(elections_, fitted_);
    for (TrainingElection& training : elections_) set_observed_areas(training);
    run_steps(BuildStep::region, BuildStep::flow_offsets);
    fitted_.pendulum = fit_pendulum(elections_, fitted_.pendulum);
    run_steps(BuildStep::pendulum, BuildStep::pendulum);
    fit_effects();
    fit_errors();
    std::vector<SeatEstimateTrial> trials;
    trials.reserve(elections_.size());
    for (const TrainingElection& training : elections_)
      trials.push_back({training.election, &training.state.model, &training.observed_shares});
    fitted_.seat_estimates = fit_seat_estimates(trials, fitted_.seat_estimates);
    fitted_.seat_poll = minimise_on_grid({fitted_.seat_poll, 0.015, 0.025, 0.05}, [&](double deviation) {
      DistrictParameters trial = fitted_;
      trial.seat_poll = deviation;
      return compute_district_poll_loss(elections_, trial);
    });
    return fitted_;
  }

 private:
  void prepare_elections(std::span<const Election* const> elections) {
    Date latest;
    for (const Election* election : elections) {
      if (!election->result) continue;
      if (auto training = make_training_election(*election, others_)) {
        elections_.push_back(std::move(*training));
        latest = std::max(latest, election->definition.date);
      }
    }
    for (TrainingElection& training : elections_)
      training.weight = std::exp2((training.election->definition.date - latest) / kTrainingHalfLife);
  }

  static void set_observed_areas(TrainingElection& training) {
    ModelBuildState& state = training.state;
    const CandidateTable& table = state.model.candidates;
    for (const DistrictList& area : table.areas) {
      const Shares observed = table.aggregate_shares(area, training.observed_shares);
      state.observed_areas.push_back(
          compute_sum(observed) > 0 ? observed : table.aggregate_shares(area, state.model.shares));
    }
    state.options.off.set(static_cast<std::size_t>(Component::regional_polls));
  }

  void run_steps(BuildStep first, BuildStep last) {
    run_parallel_tasks(elections_.size(), threads_, [&](std::size_t index) {
      elections_[index].state.parameters = fitted_;
      run_build_steps(elections_[index].state, first, last);
    });
  }

  [[nodiscard]] std::vector<ElectionLikelihood> compute_likelihoods(
      std::span<const Term> terms, FunctionRef<TermLikelihood(const TrainingElection&)> compute) const {
    std::vector<ElectionLikelihood> likelihoods;
    likelihoods.reserve(elections_.size());
    for (const TrainingElection& training : elections_)
      likelihoods.push_back({training.election->definition.family, training.weight, TermLikelihood(0)});
    run_parallel_tasks(elections_.size(), threads_, [&](std::size_t index) {
      likelihoods[index].likelihood = add_election_variation(terms, compute(elections_[index]));
    });
    return likelihoods;
  }

  [[nodiscard]] ValuesByName pool_coefficients(std::span<const Term> terms, const ValuesByName& world,
                                               std::span<const ElectionLikelihood> likelihoods) const {
    const std::vector<double> coefficients =
        family_ ? pool_family(terms, get_coefficients(terms, world), likelihoods, *family_)
                : pool_world(terms, likelihoods);
    ValuesByName named;
    for (std::size_t t = 0; t < terms.size(); ++t) named[std::string(terms[t].name)] = coefficients[t];
    return named;
  }

  /// Also applies to each election the effects that are fitted without it, so that its errors are out of
  /// sample.
  void fit_effects() {
    const std::vector<Term> terms = get_effect_terms();
    auto likelihoods = compute_likelihoods(terms, [&](const TrainingElection& training) {
      const std::vector<CandidateFeatures> features = compute_effect_features(training.state);
      const DistrictModel& model = training.state.model;
      return compute_effect_likelihood({model.candidates, features, training.observed_shares},
                                       design_factors(model.candidates, model.similarity, features),
                                       fitted_.degrees_of_freedom);
    });
    fitted_.effects = pool_coefficients(terms, others_.seats.effects, likelihoods);
    for (std::size_t index = 0; index < elections_.size(); ++index) {
      likelihoods[index].weight = 0;
      elections_[index].state.parameters.effects =
          pool_coefficients(terms, others_.seats.effects, likelihoods);
      likelihoods[index].weight = elections_[index].weight;
    }
    run_parallel_tasks(elections_.size(), threads_, [&](std::size_t index) {
      run_build_steps(elections_[index].state, BuildStep::effects, BuildStep::effects);
    });
  }

  void fit_errors() {
    const std::vector<Term> terms = get_error_terms();
    const auto likelihoods = compute_likelihoods(terms, [&](const TrainingElection& training) {
      const CandidateTable& table = training.state.model.candidates;
      const std::vector<CandidateFeatures> features = compute_features(training.state.get_feature_inputs());
      return compute_error_likelihood({table, features, training.observed_shares},
                                      design_factors(table, training.state.model.similarity, features),
                                      fitted_.degrees_of_freedom);
    });
    fitted_.errors = pool_coefficients(terms, others_.seats.errors, likelihoods);
  }

  std::optional<std::string_view> family_;
  Parameters others_;
  std::size_t threads_;
  DistrictParameters fitted_;
  std::vector<TrainingElection> elections_;
};

}  // namespace

DistrictParameters fit_district_parameters(std::span<const Election* const> elections,
                                           const Parameters& others, std::size_t threads) {
  return DistrictFit(std::nullopt, others, threads).fit(elections);
}

DistrictParameters fit_family_parameters(std::string_view family, std::span<const Election* const> elections,
                                         const Parameters& others, std::size_t threads) {
  return DistrictFit(family, others, threads).fit(elections);
}

std::optional<Election> make_previous_election(const ElectionDefinition& definition) {
  if (definition.earlier_results.size() < 2 || !definition.earlier_results[0].date) return std::nullopt;
  Election previous{.definition = definition, .result = definition.earlier_results[0]};
  ElectionDefinition& own = previous.definition;
  own.id = previous.result->date->to_iso();
  own.date = *previous.result->date;
  own.called.reset();
  own.earlier_results.erase(own.earlier_results.begin());
  const auto record = std::ranges::find(own.history, own.date, &PastElection::date);
  own.government = record == own.history.end() ? Government{} : record->government;
  std::erase_if(own.history, [&](const PastElection& past) { return past.date >= own.date; });
  for (std::size_t index = 0; index < own.districts.size(); ++index) {
    District& district = own.districts[index];
    const std::vector<CandidateVotes>& votes = previous.result->districts[index].votes;
    district.retiring.reset();
    district.continuity = 1;
    for (Candidate& candidate : district.candidates) candidate = {.party = candidate.party};
    if (!votes.empty()) district.candidates.clear();
    for (const CandidateVotes& row : votes)
      district.candidates.push_back({.party = row.party, .name = row.name});
  }
  return previous;
}

}  // namespace hustings
