#pragma once

// The engine's results as the parts of messages.

#include "districts/district_model.hpp"
#include "messages/forecast.hpp"
#include "report/names.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

msg::Range to_range(const FractionHistogram& fractions);
/// Of values in any order.
msg::Range to_range(std::vector<double> values);
/// Of a whole number, given the chance of each from 0.
msg::Range to_seat_range(std::span<const double> chances);

msg::PartyForecast describe_party_group(std::string id, const PartyGroupForecast& side);

}  // namespace hustings
