#pragma once

// The enumerations of a scorecard.

#include <string_view>

namespace hustings::msg {

/// What a forecast gives for each seat, or `totals` if it gives only each party's seats.
enum class ForecastForm { probabilities, odds, shares, winners, totals };
constexpr std::string_view enum_names(ForecastForm) { return "probabilities, odds, shares, winners, totals"; }

/// A field of Scores. A league table is ordered by the first three.
enum class Measure { brier_seats, wrong, seat_error, log_mean };
constexpr std::string_view enum_names(Measure) { return "brier_seats, wrong, seat_error, log_mean"; }

enum class BaselineKind { unskilled, no_change, basic };
constexpr std::string_view enum_names(BaselineKind) { return "unskilled, no_change, basic"; }

/// How the scored forecast did against a rival.
enum class Verdict { undecided, ahead, level, behind };
constexpr std::string_view enum_names(Verdict) { return "undecided, ahead, level, behind"; }

enum class ScopeKind { all_seats, most_seats, some_seats, totals };
constexpr std::string_view enum_names(ScopeKind) { return "all_seats, most_seats, some_seats, totals"; }

}  // namespace hustings::msg
