// An iterated extended Kalman smoother. Each pass linearises the polls about the last pass's trend, updates
// the Student-t weights and the house effects, and smooths the random walk. A pass costs
// polls x parties^2 + steps x parties^3.

#include "vote/trend.hpp"

#include <algorithm>
#include <utility>

#include "base/text_folding.hpp"
#include "stats/random_walk.hpp"
#include "vote/drift.hpp"
#include "vote/linearised_polls.hpp"

namespace hustings {
namespace {

constexpr int kPassCount = 8;
constexpr int kLogPassCount = 2;  // on log residuals, which are safe far from the solution
constexpr double kPollDegreesOfFreedom = 4;
constexpr double kLargestSample = 6000;    // beyond this, error is not sampling error
constexpr double kSmallShare = 0.02;       // a smaller party moves, in log share, as one of this size
constexpr double kInitialDeviation = 0.1;  // size by which the first poll may differ from the last result
constexpr double kBirthVariance = 2;       // of the jump in log share when polls first report a new party
constexpr int kSameWeek = 7;               // days within which one firm's polls share their weight
constexpr double kHouseMemory = 270;  // the time constant, in days, of a poll's weight in its house effect
// A step of the walk spans one day, and one more for each kDaysPerWidening before the latest poll.
constexpr int kDaysPerWidening = 60;
constexpr int kMaxStepDays = 7;

/// Sets `shares` to the normalised exponentials of `log_shares`.
void compute_softmax(std::span<const double> log_shares, std::span<double> shares) {
  const double largest = std::ranges::max(log_shares);
  for (std::size_t k = 0; k < shares.size(); ++k) shares[k] = std::exp(log_shares[k] - largest);
  normalise_sum(shares);
}

/// The covariance of the roots of `shares`, given that of their logs.
Matrix compute_root_covariance(std::span<const double> shares, const Matrix& log_covariance) {
  Matrix slopes(shares.size(), shares.size());
  for (std::size_t k = 0; k < shares.size(); ++k) {
    for (std::size_t j = 0; j < shares.size(); ++j)
      slopes[k][j] = std::sqrt(shares[k]) * ((j == k ? 1 : 0) - shares[j]) / 2;
  }
  return multiply_matrix(multiply_matrix(slopes, log_covariance), transpose_matrix(slopes));
}

class TrendSmoother {
 public:
  TrendSmoother(const NationalPollSeries& series, const TrendParameters& parameters)
      : series_(series),
        parameters_(parameters),
        party_count_(series.parties.size()),
        polls_(series, parameters),
        entries_(series.observations.size()) {
    assign_steps();
    assign_houses();
    find_records();
    find_births();
    for (const PolledParty& party : series.parties)
      walk_scales_.push_back(square(compute_error_scale(party)));
    assign_start();
    trend_.shares = step_variances_ = log_shares_ = {trend_.days.size(), party_count_};
    for (std::size_t step = 0; step < trend_.days.size(); ++step)
      std::ranges::copy(start_, log_shares_[step].begin());
    effects_ = {trend_.houses.size(), party_count_};
    trend_.weights.assign(entries_.size(), 1);
  }

  Trend compute_trend(bool has_bands) {
    RandomWalkSmoother walk(trend_.days.size(), party_count_);
    std::vector likelihoods(trend_.days.size(), GaussianLikelihood(party_count_));
    Matrix filtered;
    update_shares();
    for (int pass = 0; pass < kPassCount; ++pass) {
      linearise_polls(pass < kLogPassCount);
      if (pass >= kLogPassCount) update_weights();
      if (pass > kLogPassCount) update_houses();
      update_step_variances();
      sum_likelihoods(likelihoods, &PollEntry::step, &PollEntry::crowding, log_shares_);
      walk.compute_posterior(start_, step_variances_, likelihoods,
                             pass + 1 == kPassCount ? &filtered : nullptr);
      log_shares_ = walk.get_means();
      update_shares();
    }
    trend_.filtered = filtered;
    for (std::size_t step = 0; step < trend_.days.size(); ++step)
      compute_softmax(filtered[step], trend_.filtered[step]);
    for (std::size_t house = 0; house < trend_.houses.size(); ++house)
      trend_.houses[house].effect.assign(effects_[house].begin(), effects_[house].end());
    for (std::size_t k = 0; k < party_count_; ++k) {
      if (birth_steps_[k] && trend_.shares[trend_.days.size() - 1][k] >= kSmallShare)
        trend_.latest_birth = std::max(trend_.latest_birth, std::optional(trend_.days[*birth_steps_[k]]));
    }
    trend_.latest_uncertainty.resize(party_count_);
    compute_uncertainty(trend_.days.size() - 1, walk.get_last_covariance(), 0, trend_.latest_uncertainty);
    if (series_.observations.back().two_party)
      trend_.latest_root_covariance =
          compute_root_covariance(trend_.shares[trend_.days.size() - 1], walk.get_last_covariance());
    if (has_bands) {
      const std::vector<Matrix> covariances = walk.compute_covariances();
      trend_.uncertainty = {trend_.days.size(), party_count_};
      for (std::size_t step = 0; step < covariances.size(); ++step)
        compute_uncertainty(step, covariances[step], square(parameters_.house) / active_house_count_,
                            trend_.uncertainty[step]);
    }
    return std::move(trend_);
  }

 private:
  struct PollEntry {
    std::size_t step = 0;
    std::size_t house = 0;
    double crowding = 1;  ///< its fraction of the weight of its firm's polls that week
    double recency = 1;   ///< relative to its firm's latest poll
    double activity = 1;  ///< relative to the latest poll of any firm
  };

  /// Groups the polls into steps from the latest back. A step's day is the mean of its polls' days.
  void assign_steps() {
    const std::vector<PollObservation>& observations = series_.observations;
    for (std::size_t end = observations.size(); end > 0;) {
      const Date last_day = observations[end - 1].day;
      const int width = std::min(1 + (observations.back().day - last_day) / kDaysPerWidening, kMaxStepDays);
      WeightedMean age;
      for (; end > 0 && last_day - observations[end - 1].day < width; --end) {
        age.add_value(last_day - observations[end - 1].day);
        entries_[end - 1].step = trend_.days.size();
      }
      trend_.days.push_back(last_day - static_cast<int>(std::lround(age.get_mean())));
    }
    std::ranges::reverse(trend_.days);
    for (PollEntry& entry : entries_) entry.step = trend_.days.size() - 1 - entry.step;
    Date from = std::min(series_.last_day, trend_.days.front());
    for (const Date to : trend_.days)
      trend_.step_variances.push_back(
          compute_walk_variance(series_, std::exchange(from, to), to, parameters_));
    trend_.step_variances.front() += square(kInitialDeviation);
  }

  void assign_houses() {
    std::map<std::string_view, std::size_t> house_indices;
    std::vector<std::vector<Date>> house_days;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const PollObservation& observation = series_.observations[i];
      const auto [entry, is_new] = house_indices.try_emplace(observation.poll->pollster, house_days.size());
      if (is_new) {
        house_days.emplace_back();
        trend_.houses.push_back({.pollster = observation.poll->pollster});
      }
      entries_[i].house = entry->second;
      house_days[entry->second].push_back(observation.day);
      ++trend_.houses[entry->second].polls;
    }
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const std::vector<Date>& days = house_days[entries_[i].house];
      const Date day = series_.observations[i].day;
      const auto nearby_count =
          std::ranges::lower_bound(days, day + kSameWeek) - std::ranges::upper_bound(days, day - kSameWeek);
      entries_[i].crowding = 1 / std::sqrt(static_cast<double>(nearby_count));
      entries_[i].recency = std::exp((day - days.back()) / kHouseMemory);
      entries_[i].activity = std::exp((day - trend_.days.back()) / kActiveMemory);
    }
  }

  void find_records() {
    std::map<std::string, const ValuesByName*> records_by_key;
    for (const auto& [pollster, record] : parameters_.records)
      records_by_key[make_match_key(pollster)] = &record;
    records_ = {trend_.houses.size(), party_count_};
    for (std::size_t house = 0; house < trend_.houses.size(); ++house) {
      const ValuesByName* record = records_by_key[make_match_key(trend_.houses[house].pollster)];
      for (std::size_t k = 0; k < party_count_ && record != nullptr; ++k)
        records_[house][k] = get_value_or_zero(*record, series_.parties[k].id);
    }
  }

  void find_births() {
    birth_steps_.resize(party_count_);
    is_measured_.resize(party_count_);
    for (std::size_t i = entries_.size(); i-- > 0;) {
      const PollObservation& observation = series_.observations[i];
      for (std::size_t k = 0; k < party_count_; ++k) {
        if (observation.shares[k] || observation.two_party ||
            (observation.remainder && !series_.parties[k].is_unmeasured))
          is_measured_[k] = true;
        if (observation.shares[k] && series_.last[k] < kSmallShare) birth_steps_[k] = entries_[i].step;
      }
    }
  }

  /// A party that no poll reports starts from its last share, however small: all of it may be in one
  /// district.
  void assign_start() {
    for (std::size_t k = 0; k < party_count_; ++k) {
      const double share = series_.last[k];
      const bool is_exact = share > 0 && k != series_.other && !birth_steps_[k];
      start_.push_back(std::log(is_exact ? share : std::max(share, kMinPolledShare)));
    }
  }

  void update_shares() {
    for (std::size_t step = 0; step < trend_.days.size(); ++step)
      compute_softmax(log_shares_[step], trend_.shares[step]);
  }

  /// The latest shares, raised to kSmallShare as in the step variances.
  [[nodiscard]] Shares compute_floored_shares() const {
    Shares shares = trend_.get_shares_at(trend_.days.back());
    for (double& share : shares) share = std::max(share, kSmallShare);
    return shares;
  }

  void update_step_variances() {
    for (std::size_t step = 0; step < trend_.days.size(); ++step) {
      for (std::size_t k = 0; k < party_count_; ++k)
        step_variances_[step][k] =
            walk_scales_[k] * trend_.step_variances[step] / std::max(trend_.shares[step][k], kSmallShare) +
            (birth_steps_[k] == step ? kBirthVariance : 0);
    }
  }

  void linearise_polls(bool uses_log_residuals) {
    Shares remainder_weights = compute_floored_shares();
    for (std::size_t k = 0; k < party_count_; ++k) {
      if (series_.parties[k].is_unmeasured) remainder_weights[k] = 0;
    }
    Matrix multipliers = effects_;
    for (double& value : multipliers.get_cells()) value = std::exp(value);
    for (std::size_t i = 0; i < entries_.size(); ++i)
      polls_.linearise_poll(i, trend_.shares[entries_[i].step], remainder_weights,
                            multipliers[entries_[i].house], uses_log_residuals);
  }

  void update_weights() {
    for (std::size_t i = 0; i < entries_.size(); ++i)
      trend_.weights[i] = std::min(1.0, (kPollDegreesOfFreedom + polls_.get_degrees_of_freedom(i)) /
                                            (kPollDegreesOfFreedom + polls_.compute_chi_squared(i)));
  }

  /// Sets each of `likelihoods` to that of the polls whose `group` is its index, as a function of the values
  /// that are now that row of `origins`.
  void sum_likelihoods(std::span<GaussianLikelihood> likelihoods, std::size_t PollEntry::* group,
                       double PollEntry::* weight, const Matrix& origins) const {
    for (GaussianLikelihood& likelihood : likelihoods) {
      std::ranges::fill(likelihood.precision.get_cells(), 0);
      std::ranges::fill(likelihood.moments, 0);
    }
    for (std::size_t i = 0; i < entries_.size(); ++i)
      polls_.add_half_likelihood(i, trend_.weights[i] * entries_[i].*weight, likelihoods[entries_[i].*group]);
    for (std::size_t index = 0; index < likelihoods.size(); ++index)
      complete_likelihood(origins[index], likelihoods[index]);
  }

  /// Returns each house's weight in the level of the trend. An active firm counts once, however often it
  /// polls.
  [[nodiscard]] std::vector<double> compute_house_weights() const {
    std::vector<double> weights(trend_.houses.size());
    for (std::size_t i = 0; i < entries_.size(); ++i)
      weights[entries_[i].house] += trend_.weights[i] * entries_[i].activity;
    for (double& weight : weights) weight = std::min(weight, 1.0);
    normalise_sum(weights);
    return weights;
  }

  /// The weighted mean of the house effects is constrained to equal that of the firms' records.
  void update_houses() {
    std::vector likelihoods(trend_.houses.size(), GaussianLikelihood(party_count_));
    sum_likelihoods(likelihoods, &PollEntry::house, &PollEntry::recency, effects_);
    const std::vector<double> house_weights = compute_house_weights();
    active_house_count_ = 1 / compute_dot_product(house_weights, house_weights);
    const Shares shares = compute_floored_shares();

    Matrix changes(trend_.houses.size(), party_count_);
    std::vector<double> level(party_count_);
    for (std::size_t house = 0; house < likelihoods.size(); ++house) {
      auto& [precision, moments] = likelihoods[house];
      for (std::size_t k = 0; k < party_count_; ++k) precision[k][k] += shares[k] / square(parameters_.house);
      const std::vector<double> effect = multiply_matrix(invert_matrix(precision), moments);
      for (std::size_t k = 0; k < party_count_; ++k) {
        changes[house][k] = effect[k] - effects_[house][k];
        level[k] += house_weights[house] * (effect[k] - records_[house][k] / std::sqrt(shares[k]));
      }
    }
    for (std::size_t house = 0; house < likelihoods.size(); ++house)
      add_scaled_vector(changes[house], level, -1);
    add_scaled_matrix(effects_, changes, 1);
    for (std::size_t i = 0; i < entries_.size(); ++i) polls_.shift_origin(i, changes[entries_[i].house]);
  }

  void compute_uncertainty(std::size_t step, const Matrix& covariance, double house_variance,
                           std::span<double> uncertainty) const {
    const std::span<const double> shares = trend_.shares[step];
    // The base excludes parties that no poll measures, so that their variance is not added to the others'.
    Shares base(party_count_);
    for (std::size_t k = 0; k < party_count_; ++k) base[k] = is_measured_[k] ? shares[k] : 0;
    normalise_sum(base);
    const std::vector<double> base_covariances = multiply_matrix(covariance, base);
    const double base_variance = compute_dot_product(base, base_covariances);
    for (std::size_t k = 0; k < party_count_; ++k) {
      const double log_variance = covariance[k][k] - 2 * base_covariances[k] + base_variance;
      uncertainty[k] =
          std::max(0.0, log_variance) * shares[k] / std::max(1 - shares[k], kMinPolledShare) + house_variance;
    }
  }

  const NationalPollSeries& series_;
  const TrendParameters& parameters_;
  std::size_t party_count_;
  Trend trend_;
  LinearisedPolls polls_;
  std::vector<PollEntry> entries_;  ///< by observation
  Matrix records_;                  ///< houses by parties, as sizes
  /// By party: the step at which polls first report it, if it is new.
  std::vector<std::optional<std::size_t>> birth_steps_;
  std::vector<bool> is_measured_;    ///< by party
  std::vector<double> walk_scales_;  ///< by party: the multiplier of its step variance
  std::vector<double> start_;        ///< the log shares of the last result
  Matrix log_shares_;                ///< steps by parties
  Matrix step_variances_;            ///< steps by parties: of the increment in log share
  Matrix effects_;                   ///< houses by parties
  double active_house_count_ = 1;
};

/// The index of the next of `days`, and how far `day` is from it back to the one before: 0 outside them all.
std::pair<std::size_t, double> find_interpolation_interval(const std::vector<Date>& days, Date day) {
  const auto after =
      std::min<std::size_t>(std::ranges::lower_bound(days, day) - days.begin(), days.size() - 1);
  if (after == 0 || days[after] <= day) return {after, 0};
  return {after, static_cast<double>(days[after] - day) / (days[after] - days[after - 1])};
}

}  // namespace

double compute_sampling_variance(const PollObservation& observation, const TrendParameters& parameters) {
  return parameters.design / observation.sample + 1 / kLargestSample;
}

double compute_walk_variance(const NationalPollSeries& series, Date from, Date to,
                             const TrendParameters& parameters) {
  const int campaign_days = std::max(0, to - std::max(from, series.called));
  return square(parameters.drift) * (to - from - campaign_days) +
         square(parameters.campaign_drift) * campaign_days;
}

Shares Trend::get_shares_at(Date day) const {
  const auto [after, back] = find_interpolation_interval(days, day);
  Shares blend(shares[after].begin(), shares[after].end());
  for (std::size_t k = 0; k < blend.size() && back > 0; ++k)
    blend[k] = std::lerp(blend[k], shares[after - 1][k], back);
  return blend;
}

double Trend::get_uncertainty_at(Date day, std::size_t party_index) const {
  const auto [after, back] = find_interpolation_interval(days, day);
  if (back == 0) return uncertainty[after][party_index];
  return std::lerp(uncertainty[after][party_index], uncertainty[after - 1][party_index], back) +
         step_variances[after] * back * (1 - back);
}

Shares Trend::get_pollster_shares(const std::string& pollster, Date day) const {
  const auto house = std::ranges::find(houses, pollster, &HouseEffectEstimate::pollster);
  return house == houses.end() ? get_shares_at(day) : apply_log_change(get_shares_at(day), house->effect);
}

Trend smooth_polls(const NationalPollSeries& series, const TrendParameters& parameters, bool has_bands) {
  return series.observations.empty() ? Trend{} : TrendSmoother(series, parameters).compute_trend(has_bands);
}

PartialShares rescale_to_all_voters(const PollObservation& observation, std::span<const double> expected) {
  PartialShares shares = observation.shares;
  if (observation.remainder) return shares;
  double base = 0;
  for (std::size_t k = 0; k < shares.size(); ++k) base += shares[k] ? expected[k] : 0;
  for (auto& share : shares) {
    if (share) *share *= base;
  }
  return shares;
}

}  // namespace hustings
