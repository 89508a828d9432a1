#include "score/district_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hustings {
namespace {

/// Values this close are equal: it absorbs the rounding of a rescaled table, and no real difference.
constexpr double kProbabilityTolerance = 1e-12;

}  // namespace

Winners get_winners(const ElectionResult& result) {
  Winners winners;
  for (const DistrictResult& seat : result.districts) winners.push_back(seat.winner);
  return winners;
}

Loss& Loss::operator+=(const Loss& other) {
  wrong += other.wrong;
  brier += other.brier;
  log += other.log;
  return *this;
}

Loss operator*(double weight, const Loss& loss) {
  if (weight == 0) return {};  // rather than 0 x infinity
  return {weight * loss.wrong, weight * loss.brier, weight * loss.log};
}

DistrictLosses::DistrictLosses(std::span<const double> chances)
    : chances_(chances), top_(std::ranges::max(chances) - kProbabilityTolerance) {
  for (const double chance : chances) {
    squares_ += chance * chance;
    favourites_ += chance >= top_ ? 1 : 0;
  }
}

double DistrictLosses::compute_zero_one_loss(PartyIndex winner) const {
  return chances_[winner] >= top_ ? 1 - 1.0 / favourites_ : 1;
}

double DistrictLosses::compute_brier_loss(PartyIndex winner) const {
  return std::max(0.0, (squares_ + 1) / 2 - chances_[winner]);
}

double DistrictLosses::compute_log_loss(PartyIndex winner) const {
  return chances_[winner] < 1 ? -std::log(chances_[winner]) : 0;
}

Loss compute_loss(std::span<const double> chances, PartyIndex winner) {
  const DistrictLosses losses(chances);
  return {losses.compute_zero_one_loss(winner), losses.compute_brier_loss(winner),
          losses.compute_log_loss(winner)};
}

PartyIndex find_favourite(std::span<const double> values) {
  return PartyIndex(std::ranges::max_element(values) - values.begin());
}

double DistrictScores::compute_normalised_log() const { return 1 - log_mean / std::numbers::ln2; }

DistrictScores score_districts(const Grid<double>& win, const Winners& winners,
                               std::span<const double> weights) {
  DistrictScores scores;
  Loss total;
  for (DistrictIndex seat; seat < winners.size(); ++seat) {
    if (!winners[seat]) continue;
    const Loss loss = compute_loss(win[seat], *winners[seat]);
    total += get_district_weight(weights, seat) * loss;
    scores.weight += get_district_weight(weights, seat);
    ++scores.seats;
    if (std::isinf(loss.log)) scores.impossible.push_back(seat);
  }
  scores.wrong = total.wrong;
  scores.brier_seats = total.brier;
  scores.log_mean = total.log / scores.weight;
  scores.seat_error = compute_party_totals(win, winners, weights).compute_error();
  return scores;
}

double PartyTotals::compute_error(std::span<const PartyIndex> parties) const {
  double sum = 0;
  for (PartyIndex party; party < expected.size(); ++party) {
    if (parties.empty() || std::ranges::contains(parties, party))
      sum += std::abs(expected[party] - actual[party]);
  }
  return sum;
}

PartyTotals compute_party_totals(const Grid<double>& win, const Winners& winners,
                                 std::span<const double> weights) {
  PartyTotals totals{std::vector<double>(win.get_column_count()),
                     std::vector<double>(win.get_column_count())};
  for (DistrictIndex seat; seat < winners.size(); ++seat) {
    if (!winners[seat]) continue;
    const double weight = get_district_weight(weights, seat);
    for (PartyIndex party; party < win.get_column_count(); ++party)
      totals.expected[party] += weight * win[seat][party];
    totals.actual[*winners[seat]] += weight;
  }
  return totals;
}

std::optional<double> compute_skill(double loss, double baseline) {
  if (baseline <= 0 || std::isinf(baseline) || std::isinf(loss)) return std::nullopt;
  return 1 - loss / baseline;
}

}  // namespace hustings
