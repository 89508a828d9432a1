#include "vote/omitted_parties.hpp"

#include <algorithm>

namespace hustings {
namespace {

constexpr double kMaxRoundingGap = 0.015;

}  // namespace

double compute_unreported_share(const Poll& poll) {
  double gap = 1 - poll.undecided.value_or(0);
  for (const auto& share : poll.shares) gap -= share.value_or(0);
  return gap;
}

void mark_unmeasured_parties(const ElectionDefinition& definition, std::span<const Poll* const> polls,
                             NationalPollSeries& series) {
  constexpr double kMaxContestedFraction = 1.0 / 3;  // a judgement
  constexpr double kRoundedToZero = 0.005;
  for (std::size_t k = 0; k < series.parties.size(); ++k) {
    const PartyIndex party = series.parties[k].party;
    const auto is_measuring = [&](const Poll* poll) {
      return party < poll->shares.size() && poll->shares[party] &&
             (poll->shares[party] > 0.0 || series.last[k] >= kRoundedToZero);
    };
    if (definition.parties[party].kind != PartyKind::party || std::ranges::any_of(polls, is_measuring))
      continue;
    const auto is_in_group = [&](const Candidate& it) {
      return definition.get_polling_group(it.party) == party;
    };
    WeightedMean contested;
    for (const District& district : definition.districts) {
      if (definition.regions[district.region].polled)
        contested.add_value(std::ranges::any_of(district.candidates, is_in_group) ? 1 : 0,
                            district.seat_count);
    }
    PolledParty& polled = series.parties[k];
    polled.is_unmeasured = contested.get_mean(1) <= kMaxContestedFraction;
    if (polled.is_unmeasured && polled.district_fraction == 1 && contested.get_mean() > 0)
      polled.district_fraction = contested.get_mean();
  }
}

OmittedParties::OmittedParties(const NationalPollSeries& series, std::span<const Poll* const> polls)
    : series_(series), last_notable_days_(series.parties.size()) {
  std::vector<double> gaps;
  for (const Poll* poll : polls) {
    gaps.push_back(compute_unreported_share(*poll));
    for (std::size_t k = 0; k < series.parties.size(); ++k) {
      const PartyIndex party = series.parties[k].party;
      if (party >= poll->shares.size() || !poll->shares[party]) continue;
      if (poll->shares[party] >= kNotableShare)
        last_notable_days_[k] = std::max(last_notable_days_[k], std::optional(poll->end));
    }
  }
  if (gaps.empty()) return;
  std::ranges::sort(gaps);
  are_rescaled_ = compute_sorted_quantile(gaps, 0.5) <= kMaxRoundingGap;
  low_gap_ = compute_sorted_quantile(gaps, 0.25);
}

// Rescaling may hide small parties, a region's own, or one that other polls still report, but never a large
// one.
bool OmittedParties::omits_notable_party(const PollObservation& observation, double gap) const {
  constexpr double kLargeShare = 0.15;
  constexpr double kMaxHiddenShare = 0.08;  // of the notable parties together
  constexpr int kRecentDays = 21;
  double omitted_share = 0;
  for (std::size_t k = 0; k < series_.last.size(); ++k) {
    const double last_share = series_.last[k];
    if (observation.shares[k] || k == series_.other || series_.parties[k].is_unmeasured) continue;
    const bool has_gap = !are_rescaled_ && gap > kMaxRoundingGap;
    if (has_gap && last_share > gap && last_share < kNotableShare) return true;
    if (last_share < kNotableShare) continue;
    if (last_share >= kLargeShare) return true;
    if (last_notable_days_[k] > observation.poll->end - kRecentDays) continue;
    if (has_gap) return true;
    omitted_share += series_.parties[k].district_fraction == 1 ? last_share : 0;
  }
  return omitted_share >= kMaxHiddenShare;
}

std::optional<double> OmittedParties::estimate_others_without_new_parties(
    const PollObservation& observation) const {
  constexpr double kMinKeptFraction = 0.25;  // a judgement
  if (!series_.other || series_.last[*series_.other] < kNotableShare) return std::nullopt;
  double new_share = 0;
  double omitted_share = 0;
  for (std::size_t k = 0; k < series_.last.size(); ++k) {
    new_share += series_.last[k] == 0 ? observation.shares[k].value_or(0) : 0;
    omitted_share += observation.shares[k] ? 0 : series_.last[k];
  }
  if (new_share == 0) return std::nullopt;
  return omitted_share - std::min(new_share, (1 - kMinKeptFraction) * series_.last[*series_.other]);
}

void OmittedParties::infer_remainder(PollObservation& observation, double rest) const {
  constexpr std::size_t kMinFullBallotSize =
      3;  // a poll of fewer parties may be a forced choice between them
  constexpr double kMinRemainder = 0.005;
  // A larger gap is better explained by the omitted parties than by undecided voters if they last had this
  // share, and the polls often leave at most this multiple of that.
  constexpr double kMinOmittedShare = 0.08;
  constexpr double kMaxGapRatio = 1.5;
  const double gap = compute_unreported_share(*observation.poll);
  std::size_t reported_count = 0;
  double omitted_share = 0;
  for (std::size_t k = 0; k < series_.last.size(); ++k) {
    reported_count += observation.shares[k] ? 1 : 0;
    omitted_share += observation.shares[k] ? 0 : series_.last[k];
  }
  if (reported_count == 0) return;
  if (gap < 1 - kCompletePoll) {
    if (reported_count >= kMinFullBallotSize && omits_notable_party(observation, gap))
      observation.remainder = std::max(rest + gap, kMinRemainder);
    else if (const auto others = estimate_others_without_new_parties(observation))
      observation.remainder = std::max(rest + gap, *others);
  } else if (!are_rescaled_ && omitted_share >= kMinOmittedShare &&
             rest + low_gap_ <= kMaxGapRatio * omitted_share) {
    observation.remainder = rest + gap;
  }
}

void OmittedParties::reserve_unmeasured_share(PollObservation& observation) const {
  if (!observation.remainder) return;
  double unmeasured_share = 0;
  bool has_others = false;
  for (std::size_t k = 0; k < series_.last.size(); ++k) {
    unmeasured_share += series_.parties[k].is_unmeasured ? series_.last[k] : 0;
    has_others = has_others || (!series_.parties[k].is_unmeasured && !observation.shares[k]);
  }
  observation.remainder = std::max(*observation.remainder, unmeasured_share + *observation.remainder / 4);
  if (!has_others) observation.remainder.reset();
}

}  // namespace hustings
