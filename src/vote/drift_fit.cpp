#include "vote/drift_fit.hpp"

#include <algorithm>

#include "stats/regression.hpp"

namespace hustings {
namespace {

constexpr int kRoundCount = 4;
constexpr int kVarianceStepsPerRound = 6;
constexpr double kMinSlopeShare = 0.01;  // a smaller party's errors are converted to angles at this share
/// The drift's error terms, the polling error's, and the pollsters' common level.
constexpr std::size_t kVarianceCount = 2 * kErrorTerms.size() + 1;
using Variances = std::array<double, kVarianceCount>;

DriftCase make_drift_case(const PastPollSeries& past, const DriftState& state,
                          const std::vector<bool>& included) {
  const NationalPollSeries& series = past.series;
  DriftCase drift_case{&series, state.shares, state.origin};
  const auto components = make_error_components(series, state);
  DriftTerms totals{};
  for (std::size_t k = 0; k < state.shares.size(); ++k) {
    DriftRow row{k, past.result[k], compute_drift_terms(series, state, k)};
    for (std::size_t t = 0; t < totals.size(); ++t) totals[t] += row.terms[t];
    // The catch-all's meaning varies between polls, so its error says little about the named parties'.
    if (!included[k] || k == series.other) continue;
    for (std::size_t t = 0; t < components.size(); ++t)
      row.components[t] = compute_angle_variance(state.shares, components[t], k);
    drift_case.rows.push_back(row);
  }
  for (DriftRow& row : drift_case.rows) {
    for (std::size_t t = 0; t < totals.size(); ++t) row.terms[t] -= state.shares[row.party_index] * totals[t];
  }
  return drift_case;
}

std::array<double*, kVarianceCount> list_error_sizes(DriftModel& model) {
  std::array<double*, kVarianceCount> sizes{};
  for (std::size_t t = 0; t < kErrorTerms.size(); ++t) {
    sizes[t] = &(model.drift_error.*kErrorTerms[t]);
    sizes[kErrorTerms.size() + t] = &(model.polling.error.*kErrorTerms[t]);
  }
  sizes.back() = &model.polling.house_level;
  return sizes;
}

/// One coefficient that the regression estimates, as an offset from its prior mean.
struct FreeCoefficient {
  double* value = nullptr;
  double deviation = 0;
  bool is_drift = false;
  std::size_t term = 0;  ///< an index of kDriftTerms, unless `party` is set
  std::string party;
  bool is_bump = false;
};

void append_free_coefficients(std::span<const WeightedDriftCase> cases, DriftCoefficients& coefficients,
                              const DriftCoefficients& deviation, bool is_drift,
                              std::vector<FreeCoefficient>& free) {
  for (std::size_t t = 0; t < kDriftTerms.size(); ++t) {
    if (deviation.*kDriftTerms[t] > 0)
      free.push_back({&(coefficients.*kDriftTerms[t]), deviation.*kDriftTerms[t], is_drift, t});
  }
  for (const bool is_bump : {false, true}) {
    const double party_deviation =
        get_value_or_zero(is_bump ? deviation.party_bump : deviation.party_change, "");
    if (party_deviation == 0) continue;
    ValuesByName& values = is_bump ? coefficients.party_bump : coefficients.party_change;
    for (const auto& [drift_case, weight] : cases) {
      for (const DriftRow& row : drift_case->rows) {
        const std::string& id = drift_case->series->parties[row.party_index].id;
        if (const auto [entry, is_new] = values.emplace(id, 0); is_new)
          free.push_back({&entry->second, party_deviation, is_drift, 0, id, is_bump});
      }
    }
  }
}

double compute_regressor(const DriftCase& drift_case, const DriftRow& row,
                         const FreeCoefficient& coefficient) {
  const double fraction = coefficient.is_drift ? drift_case.drift_fraction : 1;
  if (coefficient.party.empty()) return fraction * row.terms[coefficient.term];
  const auto& parties = drift_case.series->parties;
  const std::size_t k = std::ranges::find(parties, coefficient.party, &PolledParty::id) - parties.begin();
  if (k == parties.size()) return 0;
  const double share = drift_case.shares[k];
  const double gain = coefficient.is_bump ? std::sqrt(share) : share - drift_case.origin[k];
  return fraction * gain * ((k == row.party_index ? 1 : 0) - drift_case.shares[row.party_index]);
}

/// A DriftRow in the terms of one fit.
struct DesignRow {
  double weight = 0;
  double result = 0;
  double prior_mean = 0;  ///< the expected share under the prior
  double mean = 0;        ///< the same under the current estimate
  double sampling_variance = 0;
  Variances loadings{};  ///< the angle's variance per squared size
  std::vector<double> regressors;

  [[nodiscard]] double compute_variance(const Variances& variances) const {
    return sampling_variance + compute_dot_product(loadings, variances);
  }
  [[nodiscard]] double compute_squared_error(double variance) const {
    return square(to_angle(result) - compute_median_angle(mean, variance));
  }
};

/// Returns the expected precision multiplier of a unit-variance t, given its squared value.
double compute_t_weight(double squared_value) {
  return (kNationalDegreesOfFreedom + 1) / (kNationalDegreesOfFreedom - 2 + squared_value);
}

std::vector<DesignRow> make_design_rows(std::span<const WeightedDriftCase> cases, const DriftModel& prior,
                                        std::span<const FreeCoefficient> free) {
  std::vector<DesignRow> rows;
  for (const auto& [drift_case, weight] : cases) {
    for (const DriftRow& row : drift_case->rows) {
      DesignRow design{.weight = weight,
                       .result = row.result,
                       .prior_mean = drift_case->shares[row.party_index],
                       .sampling_variance = row.sampling_variance};
      for (std::size_t t = 0; t < kDriftTerms.size(); ++t) {
        design.prior_mean += row.terms[t] * (prior.polling.skew.*kDriftTerms[t] +
                                             drift_case->drift_fraction * prior.drift.*kDriftTerms[t]);
      }
      design.mean = design.prior_mean;
      for (std::size_t t = 0; t < kErrorTerms.size(); ++t) {
        design.loadings[t] = drift_case->drift_variance * row.components[t];
        design.loadings[kErrorTerms.size() + t] = drift_case->polling_variance * row.components[t];
      }
      design.loadings.back() = row.house_variance;
      design.regressors.reserve(free.size());
      for (const FreeCoefficient& coefficient : free)
        design.regressors.push_back(compute_regressor(*drift_case, row, coefficient));
      rows.push_back(std::move(design));
    }
  }
  return rows;
}

/// One step of iteratively reweighted least squares. Updates each row's mean, and returns the offsets.
std::vector<double> update_means(std::span<DesignRow> rows, std::span<const FreeCoefficient> free,
                                 const Variances& variances) {
  Regression regression(free.size());
  for (std::size_t c = 0; c < free.size(); ++c) regression.set_prior(c, 0, free[c].deviation);
  for (const DesignRow& row : rows) {
    const double variance = row.compute_variance(variances);
    const double error = to_angle(row.result) - compute_median_angle(row.mean, variance);
    const double slope = compute_share_per_angle(std::clamp(row.mean, kMinSlopeShare, 1 - kMinSlopeShare));
    regression.add_observation(
        row.regressors, row.mean - row.prior_mean + slope * error,
        row.weight * compute_t_weight(square(error) / variance) / variance / square(slope));
  }
  std::vector<double> offsets = regression.compute_coefficients();
  for (DesignRow& row : rows) row.mean = row.prior_mean + compute_dot_product(row.regressors, offsets);
  return offsets;
}

/// One multiplicative step towards a zero of the log posterior's gradient, which keeps variances positive.
void update_variances(std::span<const DesignRow> rows, const Variances& prior, double prior_weight,
                      Variances& variances) {
  Variances observed{};
  Variances expected{};
  for (const DesignRow& row : rows) {
    const double variance = row.compute_variance(variances);
    const double ratio = row.compute_squared_error(variance) / variance;
    const double robust_ratio = compute_t_weight(ratio) * ratio;
    for (std::size_t j = 0; j < kVarianceCount; ++j) {
      const double responsibility = row.weight * variances[j] * row.loadings[j] / variance;
      observed[j] += responsibility * robust_ratio;
      expected[j] += responsibility;
    }
  }
  for (std::size_t j = 0; j < kVarianceCount; ++j)
    variances[j] = (variances[j] * observed[j] + prior_weight * prior[j]) / (expected[j] + prior_weight);
}

}  // namespace

DriftCase make_polled_case(const PastPollSeries& past, const CurrentVoteEstimate& current) {
  const NationalPollSeries& series = past.series;
  DriftCase drift_case =
      make_drift_case(past, make_drift_state(series, current), find_reported_parties(series, current.day));
  const int horizon = series.election_day - current.day;
  drift_case.drift_fraction = compute_drift_fraction(horizon, {});
  drift_case.drift_variance = compute_drift_variance(horizon, {});
  drift_case.polling_variance = compute_herding_factor(current);
  for (DriftRow& row : drift_case.rows) {
    row.sampling_variance = current.uncertainty[row.party_index] / 4;
    row.house_variance =
        current.house_weight * square(compute_error_scale(series.parties[row.party_index])) / 4;
  }
  return drift_case;
}

DriftCase make_unpolled_case(const PastPollSeries& past) {
  std::vector<bool> stood;
  for (const double share : past.series.last) stood.push_back(share > 0);
  return make_drift_case(past, {past.series.last, past.series.usual}, stood);
}

DriftModel fit_drift_model(std::span<const WeightedDriftCase> cases, const DriftPrior& prior) {
  DriftModel model = prior.mean;
  for (DriftCoefficients* coefficients : {&model.drift, &model.polling.skew}) {
    coefficients->party_change.clear();
    coefficients->party_bump.clear();
  }
  std::vector<FreeCoefficient> free;
  append_free_coefficients(cases, model.drift, prior.drift_deviation, true, free);
  append_free_coefficients(cases, model.polling.skew, prior.skew_deviation, false, free);
  std::vector<DesignRow> rows = make_design_rows(cases, model, free);
  const auto sizes = list_error_sizes(model);
  Variances prior_variances{};
  for (std::size_t j = 0; j < kVarianceCount; ++j) prior_variances[j] = square(*sizes[j]);

  Variances variances = prior_variances;
  std::vector<double> offsets;
  for (int round = 0; round < kRoundCount; ++round) {
    offsets = update_means(rows, free, variances);
    for (int step = 0; step < kVarianceStepsPerRound; ++step)
      update_variances(rows, prior_variances, prior.error_weight, variances);
  }
  for (std::size_t c = 0; c < free.size(); ++c) *free[c].value += offsets[c];
  for (std::size_t j = 0; j < kVarianceCount; ++j) *sizes[j] = std::sqrt(variances[j]);
  return model;
}

}  // namespace hustings
