#include "vote/drift.hpp"

#include <algorithm>

namespace hustings {
namespace {

constexpr double kMinorShare = 0.02;  // added to a share in a ratio, so that the ratio is bounded near zero
constexpr double kTypicalLargeShare = 0.3;
constexpr double kTypicalYearsInOffice = 6;
constexpr double kMaxYearsInOffice = 16;
constexpr double kMinRetainedFraction = 1.0 / 3;  // of a share after a step, which is otherwise linear

/// A new party's rise is not a surge: it has no earlier level to return to.
double compute_surge_weight(double origin) { return origin / (origin + kMinorShare); }
/// The deeper a slump, the smaller the fraction of it that is recovered.
double compute_slump_weight(double share, double origin) { return share / origin; }

/// Returns the direction, in square roots of shares, that moves votes between the two largest parties.
std::vector<double> make_lead_direction(const Shares& shares) {
  std::vector<double> direction(shares.size());
  if (shares.size() < 2) return direction;
  const auto order = sort_indices_descending(shares);
  direction[order[0]] = std::sqrt(shares[order[1]]);
  direction[order[1]] = -std::sqrt(shares[order[0]]);
  return direction;
}

}  // namespace

DriftTerms compute_drift_terms(const NationalPollSeries& series, const DriftState& state,
                               std::size_t party_index) {
  const std::size_t k = party_index;
  const double share = state.shares[k];
  const double change = share - state.origin[k];
  const bool is_other = k == series.other;
  const double government = series.parties[k].government ? share : 0;
  const double years = (std::min(series.years_in_office, kMaxYearsInOffice) - kTypicalYearsInOffice) / 4;
  const double usual = std::min(share, series.last[k]) *
                       compute_log_ratio(series.usual[k] + kMinorShare, series.last[k] + kMinorShare);
  return {change,
          change > 0 ? change * compute_surge_weight(state.origin[k]) : 0,
          change < 0 ? change * compute_slump_weight(share, state.origin[k]) : 0,
          government,
          government * years,
          series.parties[k].federal ? share : 0,
          is_other ? 0 : usual,
          is_other ? 0 : share * (share - kTypicalLargeShare),
          is_other ? 1.0 : 0.0,
          state.momentum.empty() ? 0 : state.momentum[k],
          government * (share - kTypicalLargeShare)};
}

Shares apply_drift(const NationalPollSeries& series, const DriftState& state,
                   const DriftCoefficients& coefficients, double fraction) {
  Shares shares = state.shares;
  std::vector<double> gains(shares.size());
  for (std::size_t k = 0; k < shares.size(); ++k) {
    const std::string& id = series.parties[k].id;
    const DriftTerms terms = compute_drift_terms(series, state, k);
    for (std::size_t t = 0; t < terms.size(); ++t) gains[k] += coefficients.*kDriftTerms[t] * terms[t];
    gains[k] += get_value_or_zero(coefficients.party_change, id) * (shares[k] - state.origin[k]) +
                get_value_or_zero(coefficients.party_bump, id) * std::sqrt(shares[k]);
  }
  const double total_gain = compute_sum(gains);
  for (std::size_t k = 0; k < shares.size(); ++k) {
    shares[k] = std::max(shares[k] + fraction * (gains[k] - shares[k] * total_gain),
                         kMinRetainedFraction * shares[k]);
  }
  normalise_sum(shares);
  return shares;
}

double compute_fade_fraction(const NationalPollSeries& series, const DriftState& state,
                             const DriftCoefficients& coefficients, std::size_t party_index) {
  const double share = state.shares[party_index];
  const double origin = state.origin[party_index];
  return -coefficients.change - get_value_or_zero(coefficients.party_change, series.parties[party_index].id) -
         (share >= origin ? coefficients.surge * compute_surge_weight(origin)
                          : coefficients.slump * compute_slump_weight(share, origin));
}

double compute_error_scale(const PolledParty& party) {
  // A judgement: the exponent would be 1/2 if one region were no more volatile than the whole country.
  return std::pow(party.district_fraction, 0.25);
}

std::array<Matrix, kErrorTerms.size()> make_error_components(const NationalPollSeries& series,
                                                             const DriftState& state) {
  const std::size_t count = state.shares.size();
  std::array<Matrix, kErrorTerms.size()> components;
  components.fill({count, count});
  auto& [spread, lead, large_party, change, volatility, mean_volatility] = components;
  add_outer_product(lead, make_lead_direction(state.shares));
  if (state.volatility.get_row_count() > 0) volatility = state.volatility;
  std::vector<double> root_changes(count);
  WeightedMean party_volatility;
  for (std::size_t k = 0; k < count; ++k) {
    if (k == series.other) continue;
    root_changes[k] = std::sqrt(state.shares[k]) - std::sqrt(state.origin[k]);
    party_volatility.add_value(volatility[k][k]);
  }
  // Half of the uncertainty over whether the changes persist is common to all parties, and half is their own.
  add_outer_product(change, root_changes, 0.5);
  for (std::size_t k = 0; k < count; ++k) {
    spread[k][k] = 0.25;
    large_party[k][k] = std::sqrt(state.shares[k]) / 4;
    change[k][k] *= 2;
    mean_volatility[k][k] = party_volatility.get_mean();
  }
  for (std::size_t k = 0; k < count; ++k) {
    if (series.parties[k].district_fraction == 1) continue;
    for (Matrix& component : components) scale_variable(component, k, compute_error_scale(series.parties[k]));
  }
  return components;
}

Matrix make_root_covariance(const NationalPollSeries& series, const DriftState& state,
                            const ErrorSize& size) {
  const auto components = make_error_components(series, state);
  Matrix covariance(state.shares.size(), state.shares.size());
  for (std::size_t t = 0; t < components.size(); ++t)
    add_scaled_matrix(covariance, components[t], square(size.*kErrorTerms[t]));
  return covariance;
}

double compute_angle_variance(const Shares& shares, const Matrix& root_covariance, std::size_t party_index) {
  constexpr double kMinRemainder = 1e-4;
  std::vector<double> gradient(shares.size());
  for (std::size_t k = 0; k < shares.size(); ++k)
    gradient[k] = (k == party_index ? 1 : 0) - std::sqrt(shares[party_index] * shares[k]);
  return std::max(0.0, compute_dot_product(gradient, multiply_matrix(root_covariance, gradient))) /
         std::max(1 - shares[party_index], kMinRemainder);
}

}  // namespace hustings
