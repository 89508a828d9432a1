#pragma once

#include <bitset>

#include "base/fields.hpp"
#include "count/flows.hpp"
#include "districts/seat_estimate_parameters.hpp"
#include "vote/parameters.hpp"

namespace hustings {

/// A share with which an individual can win.
inline constexpr double kBreakthroughShare = 0.25;

/// Of candidates who have no record in their district and whose party is not modelled. The values are priors.
struct NewcomerParameters {
  double other_share = 0.015;        ///< the mean share of one who is among the others
  double independent_share = 0.015;  ///< the same of an independent
  double breakthrough = 0.005;       ///< the chance that an independent exceeds kBreakthroughShare
  bool operator==(const NewcomerParameters&) const = default;
};

/// The values here are priors. Errors are standard deviations of the square root of a share: 0.01 is one
/// point for a candidate near 50%. model/parameters_file.cpp has their stored form.
struct DistrictParameters {
  ValuesByName effects;           ///< by the names in effects.cpp; one that is absent takes its prior
  ValuesByName errors;            ///< likewise, by the names in errors.cpp
  double degrees_of_freedom = 4;  ///< of a candidate's residual
  double apart = 0.05;            ///< of a region with its own party system, before its polls
  double regional_poll = 0.025;   ///< of a region's pooled polls, beyond sampling
  double seat_poll = 0.035;       ///< likewise for a district's
  double pendulum = 0.5;          ///< under preferences, the weight on uniform two-party swing
  double split_slope = 1;  ///< with two ballots, the change in a district root per change in the list root
  NewcomerParameters newcomers;
  SeatEstimateParameters seat_estimates;
};

/// A part of the model that can be switched off.
enum class Component {
  house_effects,
  campaign,
  skew,
  fundamentals,
  two_party_polls,
  regional_polls,
  seat_polls,
  seat_estimates,
  lean,
  transition,
  uniform,
  proportional,
  candidates,
  byelections,
  tactical,
  pendulum,
  demographics,
  correlation,
};
constexpr std::string_view enum_names(Component) {
  return "house-effects, campaign, skew, fundamentals, two-party-polls, regional-polls, seat-polls, "
         "seat-estimates, lean, "
         "transition, uniform, proportional, candidates, byelections, tactical, pendulum, "
         "demographics, correlation";
}
inline constexpr std::size_t kComponentCount = static_cast<std::size_t>(Component::correlation) + 1;

struct ModelOptions {
  bool basic = false;
  bool blend = false;
  std::bitset<kComponentCount> off;

  [[nodiscard]] bool has_component(Component component) const {
    return !off[static_cast<std::size_t>(component)];
  }
};

}  // namespace hustings
