#pragma once

// The vote model evaluated over ranges of days, for charts.

#include "vote/projection.hpp"

namespace hustings {

/// One party's mean share and 90% interval on each day of a ShareBands.
struct ShareIntervals {
  std::vector<double> low;
  std::vector<double> mean;
  std::vector<double> high;
};

struct ShareBands {
  std::vector<Date> days;
  std::vector<ShareIntervals> parties;  ///< indexed as NationalPollSeries::parties
};

/// Samples a non-empty trend at no more than about 400 evenly spaced days.
ShareBands compute_trend_bands(const Trend& trend);

/// Returns the distribution of the result for election days from `as_of` to `series.election_day`.
ShareBands compute_fan(const NationalPollSeries& series, const std::optional<CurrentVoteEstimate>& current,
                       const VoteParameters& parameters, Date as_of);

struct ShareInterval {
  double low = 0;
  double mean = 0;
  double high = 0;
};

/// Shifts and stretches one party's fan so that it ends at `last`, and starts at `first` if that is given.
/// These come from the forecast, which also uses regional polls and the lists of candidates.
void anchor_fan(ShareBands& fan, std::size_t party_index, const std::optional<ShareInterval>& first,
                const ShareInterval& last);

/// Returns each party's share as `house` would report it, minus the trend, on the trend's last day.
std::vector<double> compute_house_offsets(const Trend& trend, const HouseEffectEstimate& house);

/// The campaign step as a function of the horizon. Both grids are parties by horizons.
struct CampaignCurves {
  std::vector<int> horizons;  ///< days to the election, ascending from 0
  Grid<double> weights;       ///< the fraction of the change since the previous election that persists
  Grid<double> bumps;         ///< the rest of the expected change in share
};

CampaignCurves compute_campaign_curves(const NationalPollSeries& series, const Shares& today,
                                       const CampaignParameters& parameters, Date as_of);

}  // namespace hustings
