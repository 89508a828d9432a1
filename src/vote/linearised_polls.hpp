#pragma once

#include "stats/random_walk.hpp"
#include "vote/parameters.hpp"
#include "vote/poll_series.hpp"

namespace hustings {

/// A smaller published share, or a polled party's previous result, counts as this.
inline constexpr double kMinPolledShare = 0.002;

/// The polls of a series as linear observations of the log shares. A poll has one figure for each party that
/// it reports, and may have a combined figure: its remainder or its two-party vote. The gradient of a
/// figure's log is a - b, where b is the composition of the poll's base and a that of the figure.
class LinearisedPolls {
 public:
  LinearisedPolls(const NationalPollSeries& series, const TrendParameters& parameters);

  /// Linearises observation `index` about the expected shares, which are proportional to `shares` times
  /// `multipliers`. The gradient of a remainder is proportional to `remainder_weights` in every poll. With
  /// each poll's own, it would correlate with the residuals, and the correlation would accumulate over the
  /// series as a transfer from the small parties in the remainder to the largest.
  void linearise_poll(std::size_t index, std::span<const double> shares,
                      std::span<const double> remainder_weights, std::span<const double> multipliers,
                      bool uses_log_residuals);
  /// Updates its residuals for a `change` in the expected log shares, and keeps its gradients.
  void shift_origin(std::size_t index, std::span<const double> change);

  [[nodiscard]] double get_degrees_of_freedom(std::size_t index) const {
    return records_[index].degrees_of_freedom;
  }
  [[nodiscard]] double compute_chi_squared(std::size_t index) const;
  /// Adds its likelihood for a change in the log shares, with H as the precision where the true one is H +
  /// H'. complete_likelihood converts the sum.
  void add_half_likelihood(std::size_t index, double weight, GaussianLikelihood& total) const;

 private:
  struct Figure {
    double published = 0;  ///< 0 if the poll does not give it, when the precision is also 0
    double residual = 0;   ///< relative to the expected value
    double precision = 0;  ///< of the residual
  };
  struct PollRecord {
    double sampling_variance = 0;
    double degrees_of_freedom = 0;
    bool is_two_party = false;  ///< whether `combined` is the two-party vote
    Figure combined;
  };

  std::vector<double> to_first_bloc_;
  std::vector<PollRecord> records_;
  // Each is polls by parties.
  Grid<Figure> figures_;
  Matrix bases_;
  Matrix combined_compositions_;
};

/// Converts a sum of half likelihoods for a change from `origin` to the likelihood of the new value.
void complete_likelihood(std::span<const double> origin, GaussianLikelihood& likelihood);

}  // namespace hustings
