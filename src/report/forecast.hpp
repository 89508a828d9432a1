#pragma once

// The wording of a forecast of the whole election.

#include <optional>
#include <string>

#include "election/election.hpp"
#include "messages/forecast.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// `side` is unused for a tie.
std::string format_outcome_label(const ElectionDefinition& definition, msg::OutcomeKind kind,
                                 const Bloc& side);

enum class ForecastTense {
  upcoming,
  held_now,  ///< the election is upcoming, and is forecast as if it were held on the day after the as-of date
  hindcast,  ///< the election has been held
  declared,  ///< every district's result is given
};

std::string format_forecast_headline(const ElectionDefinition& definition, const Forecast& forecast,
                                     ForecastTense tense);
std::string format_standfirst(const ElectionDefinition& definition, const Forecast& forecast,
                              ForecastTense tense, bool is_first_place_headlined = false);

/// What a forecast was computed from.
struct ForecastInputs {
  long long simulation_count = 0;
  long long poll_count = 0;
  std::optional<Date> latest_poll;
  Date as_of;
  std::optional<Date> today;  ///< set if the poll's age is to be given from today, not from `as_of`
  Date election_day;
  bool is_date_assumed = false;
  std::vector<std::string> seat_estimate_names;
  bool is_held_now = false;
};

std::string format_forecast_inputs(const ForecastInputs& inputs);

std::string format_condition_summary(const msg::Condition& condition, std::size_t district_count,
                                     std::size_t pin_count);

}  // namespace hustings
