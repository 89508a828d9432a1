#include "score/scorecard/scoring_context.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "score/copula.hpp"
#include "simulate/replay.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// Seats times simulations spent on a table's chances: a tenth of a second or two.
constexpr std::size_t kTableDraws = 6'500'000;
/// Seats times parties beyond which a table is scored without simulations, which would take seconds.
constexpr std::size_t kMaxSimulatedCells = 100'000;
/// Enough to estimate the seats' expected votes to about a tenth of a point.
constexpr std::size_t kVoteSimulations = 2 * kBlockSize;

/// `prediction.win` summed within the groups of `coverage`, for use with its grouped winners. A grid may hold
/// 30 million cells, so it is copied, into `storage`, only if some parties are merged.
const Grid<double>& group_probabilities(const Prediction& prediction, const Coverage& coverage,
                                        Grid<double>& storage) {
  for (const PartyMapping& grouping : coverage.groupings) {
    for (PartyIndex party; party < grouping.size(); ++party) {
      if (grouping[party] == party) continue;
      storage = coverage.apply_grouping(prediction.win);
      return storage;
    }
  }
  return prediction.win;
}

msg::Scores to_scores_message(const DistrictScores& scores, bool has_chances) {
  msg::Scores message{.seats = scores.seats, .wrong = scores.wrong, .seat_error = scores.seat_error};
  if (!has_chances) return message;
  message.brier_seats = scores.brier_seats;
  message.brier_mean = scores.brier_seats / scores.weight;
  message.brier_normalised = scores.compute_normalised_brier();
  message.log_mean = scores.log_mean;
  message.log_normalised = scores.compute_normalised_log();
  message.impossible = static_cast<int>(scores.impossible.size());
  return message;
}

}  // namespace

ScoringContext::ScoringContext(const Election& election, std::optional<ElectionResult> result,
                               const ScoringRules& rules)
    : election_(&election) {
  if (result) given_result_ = std::make_unique<ElectionResult>(std::move(*result));
  apply_rules(rules);
}

ScoringContext::ScoringContext(Election tables, const ScoringRules& rules)
    : tables_(std::make_unique<Election>(std::move(tables))), election_(tables_.get()) {
  apply_rules(rules);
}

void ScoringContext::apply_rules(const ScoringRules& rules) {
  result_ = given_result_ ? given_result_.get() : election_->result ? &*election_->result : nullptr;
  if (result_) winners = get_winners(*result_);
  if (std::ranges::none_of(winners, [](const auto& winner) { return winner.has_value(); })) result_ = nullptr;
  winners.resize(get_definition().districts.size());

  for (const District& district : get_definition().districts) seat_counts.push_back(district.seat_count);
  if (rules.weighted) weights = seat_counts;
  parties = rules.parties;
  correlation = rules.correlation;
  has_default_options = !given_result_ && !tables_ && !rules.weighted && parties.empty();
  options_ = rules.simulation;
  options_.simulations =
      std::min(options_.simulations, kTableDraws / std::max<std::size_t>(seat_counts.size(), 1));
}

std::optional<msg::Scores> ScoringContext::score_prediction(const Prediction& prediction,
                                                            const Coverage& terms) const {
  const Winners known = terms.apply_grouping(winners);
  Grid<double> storage;
  const Grid<double>& win = group_probabilities(prediction, terms, storage);
  DistrictScores scores = score_districts(win, known, weights);
  if (scores.seats == 0) return std::nullopt;
  scores.seat_error = compute_party_totals(win, known, seat_counts).compute_error(parties);
  return to_scores_message(scores, prediction.has_probabilities());
}

std::optional<msg::Scores> ScoringContext::score_two_party(std::span<const double> chances) const {
  if (!result_) return std::nullopt;
  Grid<double> win(chances.size(), 2);
  Winners leaders(chances.size());
  for (std::size_t seat = 0; seat < chances.size(); ++seat) {
    win[seat][0] = chances[seat];
    win[seat][1] = 1 - chances[seat];
    const std::optional<double> vote = result_->districts[seat].two_party;
    if (vote && *vote != 0.5) leaders[seat] = PartyIndex(*vote > 0.5 ? 0 : 1);
  }
  const DistrictScores scores = score_districts(win, leaders, weights);
  return scores.seats > 0 ? std::optional(to_scores_message(scores, true)) : std::nullopt;
}

std::vector<std::string> ScoringContext::list_impossible_districts(const Prediction& prediction) const {
  std::vector<std::string> names;
  for (const DistrictIndex seat :
       score_districts(prediction.win, prediction.coverage.apply_grouping(winners)).impossible)
    names.push_back(concat(get_definition().districts[seat].name, " (",
                           get_definition().parties[*winners[seat]].name, ')'));
  return names;
}

PartyTotals ScoringContext::compute_totals(const Prediction& prediction, const Coverage& terms) const {
  if (result_) {
    Grid<double> storage;
    return compute_party_totals(group_probabilities(prediction, terms, storage),
                                terms.apply_grouping(winners), seat_counts);
  }
  const Winners anyone(winners.size(), PartyIndex());
  return {.expected =
              compute_party_totals(terms.apply_grouping(prediction.win), anyone, seat_counts).expected};
}

std::optional<Simulator> ScoringContext::make_simulator(const Prediction& prediction,
                                                        double seat_correlation) const {
  const bool fits = seat_counts.size() <= kMaxDistricts &&
                    prediction.win.get_cells().size() <= kMaxSimulatedCells &&
                    compute_sum(seat_counts) <= kMaxSeatCount &&
                    prediction.win.get_column_count() <= std::numeric_limits<std::uint8_t>::max();
  if (!fits || !prediction.has_probabilities()) return std::nullopt;
  return make_copula_simulator(prediction.win, seat_counts, seat_correlation, options_);
}

ScoredForecast make_table_forecast(const ExternalForecast& rival, const ScoringContext& context) {
  const std::size_t parties = context.get_definition().parties.size();
  ScoredForecast subject{.prediction = make_prediction(rival, context.get_definition())};
  subject.simulator = context.make_simulator(subject.prediction, context.correlation);
  if (std::ranges::all_of(rival.districts, [](const ExternalDistrictForecast& seat) {
        return seat.shares.empty() && !seat.two_party;
      }))
    return subject;
  subject.shares = {rival.districts.size(), parties + 1, NAN};
  for (std::size_t s = 0; s < rival.districts.size(); ++s) {
    std::ranges::copy(rival.districts[s].shares, subject.shares[s].begin());
    subject.shares[s][parties] = rival.districts[s].two_party.value_or(NAN);
  }
  return subject;
}

msg::Range to_range(const QuantileSummary& spread) {
  return {spread.mean, spread.p05, spread.p25, spread.p50, spread.p75, spread.p95};
}

void add_district_votes(ScoredForecast& subject, const Simulation& simulation, const Forecast& forecast) {
  const DistrictVoteMoments votes = compute_district_vote_moments(simulation, kVoteSimulations);
  const std::size_t parties = votes.mean.get_column_count();
  subject.shares = subject.deviations = {votes.mean.get_row_count(), parties + 1, NAN};
  subject.degrees_of_freedom = simulation.get_kernel().get_model().degrees_of_freedom;
  for (std::size_t seat = 0; seat < votes.mean.get_row_count(); ++seat) {
    std::ranges::copy(votes.mean[seat], subject.shares[seat].begin());
    std::ranges::copy(votes.deviation[seat], subject.deviations[seat].begin());
    if (forecast.two_party.empty()) continue;
    const FractionHistogram& two_party = forecast.two_party[seat];
    subject.shares[seat][parties] = two_party.compute_mean();
    // The 90% range of a t is within 5% of a normal's with the same deviation, for any tails that are used.
    subject.deviations[seat][parties] =
        (two_party.compute_quantile(0.95) - two_party.compute_quantile(0.05)) /
        (2 * compute_normal_quantile(0.95));
  }
}

}  // namespace hustings
