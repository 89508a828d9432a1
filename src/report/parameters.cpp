#include "report/parameters.hpp"

#include "base/text.hpp"
#include "base/text_table.hpp"
#include "districts/effects.hpp"
#include "districts/errors.hpp"
#include "i18n/formats.hpp"
#include "i18n/message.hpp"

namespace hustings {
namespace {

double get_named_coefficient(std::span<const Term> terms, const ValuesByName& fitted, std::string_view name) {
  return get_coefficients(terms, fitted).at(std::ranges::find(terms, name, &Term::name) - terms.begin());
}

/// A label and a formatted value for each estimate.
std::vector<std::pair<std::string, std::string>> list_main_estimates(const Parameters& parameters) {
  // For a candidate on share p, a shift d of the root moves the share by 2 sqrt(p) (1 - p) d.
  const double points_per_root = 100 * 2 * std::sqrt(0.5) * 0.5;
  const auto get_effect = [&](std::string_view name) {
    return get_named_coefficient(get_effect_terms(), parameters.seats.effects, name);
  };
  const auto get_error = [&](std::string_view name) {
    return get_named_coefficient(get_error_terms(), parameters.seats.errors, name);
  };
  const double residual_points = 100 * std::exp(get_error("base"));
  return {
      {"Polls: variance over a random sample's", format_fixed(parameters.vote.trend.design, 2)},
      {"Swing: weight on transitions", format_fixed(get_effect("transition"), 2)},
      {"Swing: weight on uniform swing", format_fixed(get_effect("uniform"), 2)},
      {"Swing: proportional fall of a major party", format_fixed(get_effect("proportional"), 2)},
      {"Fall that a stronghold avoids", format_percent(get_effect("stronghold"), 0)},
      {"Last change in lean that reverts", format_percent(get_effect("lean"), 0)},
      {"By-election surprise that lasts", format_percent(get_effect("byelection-swing"), 0)},
      {"First-term member, points", format_signed(points_per_root * get_effect("first-term"), 1)},
      {"Retiring member, points", format_signed(points_per_root * get_effect("retiring"), 1)},
      {"New independents who take a quarter of the vote",
       format_percent(parameters.seats.newcomers.breakthrough, 1)},
      {"Error of one seat, points", format_fixed(residual_points, 1)},
      {"Error of one region, points", format_fixed(residual_points * std::exp(get_error("region")), 1)},
  };
}

}  // namespace

std::string describe_parameter_source(const Parameters& parameters) {
  if (parameters.source == ParameterSource::priors || !parameters.fitted_through)
    return translate("It uses prior parameters, since no fitted set is early enough.");
  const std::string date = localise_date(*parameters.fitted_through);
  if (parameters.source == ParameterSource::history)
    return translate(
        "It uses the default parameters, adjusted to this election’s past polls and results, up to {date}.",
        {{"date", date}});
  return parameters.source == ParameterSource::election
             ? translate("It uses this election’s own parameters, fitted on elections up to {date}.",
                         {{"date", date}})
             : translate("It uses the default parameters, fitted on elections up to {date}.",
                         {{"date", date}});
}

std::string format_estimates_table(const Parameters& fitted, const Parameters& defaults) {
  std::vector<std::vector<std::string>> rows{{"Estimate", "Fitted", "Default"}};
  const auto default_estimates = list_main_estimates(defaults);
  for (const auto& [label, value] : list_main_estimates(fitted))
    rows.push_back({label, value, default_estimates[rows.size() - 1].second});
  const auto count_inputs = [&](std::string_view suffix) {
    return std::ranges::count_if(fitted.fitted_on,
                                 [&](const std::string& name) { return name.ends_with(suffix); });
  };
  return concat("Fitted on ", format_count(count_inputs(", national vote"), "national vote"), " and ",
                format_count(count_inputs(", seats"), "election"), " by seat.\n\n", format_text_table(rows));
}

std::string describe_assumed_flows(const ElectionDefinition& definition, const Parameters& parameters) {
  if (!definition.system.has_transfers() || definition.parties.size() <= 2 ||
      !parameters.flows.affinity.empty())
    return "";
  return ' ' + translate(
                   "With no earlier transfers or two-party vote, every minor party’s preferences are assumed "
                   "to divide alike.");
}

}  // namespace hustings
