#include "vote/linearised_polls.hpp"

#include <algorithm>

#include "vote/trend.hpp"

namespace hustings {

LinearisedPolls::LinearisedPolls(const NationalPollSeries& series, const TrendParameters& parameters)
    : figures_(series.observations.size(), series.parties.size()),
      bases_(series.observations.size(), series.parties.size()),
      combined_compositions_(bases_) {
  for (const PolledParty& party : series.parties) to_first_bloc_.push_back(party.to_first_bloc);
  for (const PollObservation& observation : series.observations) {
    double figure_count = 0;
    const auto make_figure = [&](const std::optional<double>& published) {
      figure_count += published ? 1 : 0;
      return Figure{.published = published ? std::max(*published, kMinPolledShare) : 0};
    };
    std::ranges::transform(observation.shares, figures_[records_.size()].begin(), make_figure);
    const Figure combined =
        make_figure(observation.remainder ? observation.remainder : observation.two_party);
    records_.push_back({compute_sampling_variance(observation, parameters), std::max(1.0, figure_count - 1),
                        !observation.remainder, combined});
  }
}

void LinearisedPolls::linearise_poll(std::size_t index, std::span<const double> shares,
                                     std::span<const double> remainder_weights,
                                     std::span<const double> multipliers, bool uses_log_residuals) {
  constexpr double kMinExpectedShare = kMinPolledShare / 100;
  PollRecord& record = records_[index];
  const std::span<Figure> figures = figures_[index];
  const std::span<double> base = bases_[index];
  const bool has_combined = record.combined.published > 0;
  // The sampling variance of a figure is proportional to `expected` * `variance_factor`.
  const auto linearise_figure = [&](Figure& figure, double expected, double variance_factor) {
    const double ratio = figure.published / expected;
    // Beyond a doubling the log keeps a step from overshooting; within it the ratio is unbiased.
    figure.residual =
        uses_log_residuals ? std::log(ratio) : (ratio > 2 ? 1 + std::log(ratio / 2) : ratio - 1);
    figure.precision =
        square(expected) / (variance_factor * expected * record.sampling_variance + kRoundingVariance);
  };
  double total = 0;
  for (std::size_t k = 0; k < base.size(); ++k) {
    base[k] = has_combined || figures[k].published > 0 ? shares[k] * multipliers[k] : 0;
    total += base[k];
  }
  const double base_scale = 1 / total;
  for (std::size_t k = 0; k < base.size(); ++k) {
    base[k] *= base_scale;
    if (figures[k].published > 0) linearise_figure(figures[k], std::max(base[k], kMinExpectedShare), 1);
  }
  if (!has_combined) return;
  const std::span<double> composition = combined_compositions_[index];
  double expected = 0;
  for (std::size_t k = 0; k < base.size(); ++k) {
    const double weight = record.is_two_party ? to_first_bloc_[k] : (figures[k].published > 0 ? 0 : 1);
    expected += weight * base[k];
    composition[k] = weight * (record.is_two_party ? base[k] : remainder_weights[k] * multipliers[k]);
  }
  expected = std::max(expected, kMinExpectedShare);
  normalise_sum(composition);
  // The base must divide the remainder alike, or the poll would seem to measure that division.
  for (std::size_t k = 0; k < base.size() && !record.is_two_party; ++k) {
    if (figures[k].published == 0) base[k] = expected * composition[k];
  }
  linearise_figure(record.combined, expected, record.is_two_party ? 1 - expected : 1);
}

void LinearisedPolls::shift_origin(std::size_t index, std::span<const double> change) {
  const double base_change = compute_dot_product(bases_[index], change);
  const std::span<Figure> figures = figures_[index];
  for (std::size_t k = 0; k < change.size(); ++k) figures[k].residual -= change[k] - base_change;
  records_[index].combined.residual -=
      compute_dot_product(combined_compositions_[index], change) - base_change;
}

double LinearisedPolls::compute_chi_squared(std::size_t index) const {
  const Figure& combined = records_[index].combined;
  double total = combined.precision * square(combined.residual);
  for (const Figure& figure : figures_[index]) total += figure.precision * square(figure.residual);
  return total;
}

// With w the figures' precisions, sum w (a - b)(a - b)' = sum w a a' - v b' - b v', where
// v = sum w a - (sum w) b / 2. A named party's a is a unit vector, so the cost is quadratic in the parties.
void LinearisedPolls::add_half_likelihood(std::size_t index, double weight, GaussianLikelihood& total) const {
  const Figure& combined = records_[index].combined;
  const std::span<const Figure> figures = figures_[index];
  const std::span<const double> base = bases_[index];
  const std::span<const double> composition = combined_compositions_[index];
  double total_precision = combined.precision;
  double total_moment = combined.precision * combined.residual;
  for (const Figure& figure : figures) {
    total_precision += figure.precision;
    total_moment += figure.precision * figure.residual;
  }
  for (std::size_t k = 0; k < base.size(); ++k) {
    const std::span<double> row = total.precision[k];
    const double combined_precision = combined.precision * composition[k];
    add_scaled_vector(row, base,
                      weight * (total_precision * base[k] / 2 - figures[k].precision - combined_precision));
    if (combined_precision != 0) add_scaled_vector(row, composition, weight * combined_precision / 2);
    row[k] += weight * figures[k].precision / 2;
    total.moments[k] += weight * (figures[k].precision * figures[k].residual +
                                  combined_precision * combined.residual - total_moment * base[k]);
  }
}

void complete_likelihood(std::span<const double> origin, GaussianLikelihood& likelihood) {
  Matrix& precision = likelihood.precision;
  for (std::size_t i = 0; i < origin.size(); ++i) {
    for (std::size_t j = i; j < origin.size(); ++j)
      precision[i][j] = precision[j][i] = precision[i][j] + precision[j][i];
    add_scaled_vector(likelihood.moments, precision[i], origin[i]);
  }
}

}  // namespace hustings
