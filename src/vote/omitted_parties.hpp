#pragma once

#include "vote/poll_series.hpp"

namespace hustings {

/// A poll that accounts for less than this is taken to hide undecided voters in the gap.
inline constexpr double kCompletePoll = 0.95;

/// The least share at which the omission of a party is significant.
inline constexpr double kNotableShare = 0.05;

/// The part of the sample that is neither undecided nor given to a party.
double compute_unreported_share(const Poll& poll);

/// Sets PolledParty::is_unmeasured in `series`, which needs its parties and last result. `polls` are
/// national.
void mark_unmeasured_parties(const ElectionDefinition& definition, std::span<const Poll* const> polls,
                             NationalPollSeries& series);

/// Infers what a poll without a figure for "others" says of the parties that it omits. What it leaves of 100%
/// may be theirs, or undecided voters, or it may have been rescaled to leave nothing.
class OmittedParties {
 public:
  /// It refers to `series`, which needs its parties and last result.
  OmittedParties(const NationalPollSeries& series, std::span<const Poll* const> polls);

  /// Sets the remainder of `observation`, if the poll bounds the omitted parties. `rest`
  /// is what it gives to parties outside the series.
  void infer_remainder(PollObservation& observation, double rest) const;

  /// Raises the remainder of `observation` to leave room for the unmeasured parties, or removes one that
  /// holds no others.
  void reserve_unmeasured_share(PollObservation& observation) const;

 private:
  [[nodiscard]] bool omits_notable_party(const PollObservation& observation, double gap) const;
  /// The omitted parties' last share, less what a new party in the poll may have had among a large vote for
  /// others. Empty if there is no such party or vote.
  [[nodiscard]] std::optional<double> estimate_others_without_new_parties(
      const PollObservation& observation) const;

  const NationalPollSeries& series_;
  bool are_rescaled_ = true;  ///< most polls leave no more of 100% than rounding explains
  double low_gap_ = 0;        ///< the lower quartile of what they leave
  std::vector<std::optional<Date>>
      last_notable_days_;  ///< by party: when a poll last gave it a notable share
};

}  // namespace hustings
