#include "model/fit.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "model/fit_national.hpp"
#include "model/parameters_file.hpp"
#include "vote/poll_series.hpp"

namespace hustings {
namespace {

constexpr int kMaxTermDays = 1826;

/// Returns the day after the target's previous election, from which its parameters must be usable.
Date get_defaults_cutoff(const ElectionDefinition& target) {
  return target.earlier_results.front().date.value_or(target.date - kMaxTermDays) + 1;
}

void record_district_elections(std::span<const Election* const> elections, Parameters& parameters) {
  for (const Election* election : std::views::reverse(elections)) {
    parameters.fitted_on.push_back(election->definition.id + ", seats");
    parameters.fitted_through =
        std::max(parameters.fitted_through.value_or(Date{}), election->definition.date);
  }
}

/// Starts from the defaults, and updates them with the elections of the target's country. `earlier` is by
/// decreasing date. Outside the target's family, only elections up to its previous one are used, so that the
/// parameters serve for every as-of date since then.
void fit_target_districts(const ElectionDefinition& target, std::span<const Election* const> earlier,
                          std::size_t threads, Parameters& parameters) {
  const Date cutoff = get_defaults_cutoff(target);
  const Parameters defaults = select_default_parameters(cutoff);
  const std::vector<std::string> pooled =
      select_default_parameters(target.date + 100 * kMaxTermDays).fitted_on;
  std::vector<const Election*> elections;
  for (const Election* election : earlier) {
    const ElectionDefinition& definition = election->definition;
    // An election that the defaults do not know was supplied by the user for this purpose.
    const bool is_own =
        definition.family == target.family || !std::ranges::contains(pooled, definition.id + ", seats");
    if (is_own || (get_country(definition) == get_country(target) && definition.date < cutoff))
      elections.push_back(election);
  }
  const std::optional<Election> previous = make_previous_election(target);
  if (previous && std::ranges::none_of(elections, [&](const Election* election) {
        return election->definition.date == previous->definition.date;
      }))
    elections.insert(elections.begin(), &*previous);
  parameters.seats = defaults.seats;
  parameters.seats = fit_family_parameters(target.family, elections, parameters, threads);
  if (defaults.fitted_through) {
    parameters.fitted_on.push_back(concat("the defaults, to ", defaults.fitted_through->to_iso()));
    parameters.fitted_through = std::max(parameters.fitted_through, defaults.fitted_through);
  }
  record_district_elections(elections, parameters);
}

}  // namespace

Parameters fit_parameters(const ElectionDefinition* target, std::span<const Election* const> elections,
                          std::size_t threads, std::optional<Date> before) {
  if (target != nullptr) before = target->date;
  std::vector<const Election*> earlier;
  std::vector<const Election*> kin;
  for (const Election* election : elections) {
    if (election->result && (!before || election->definition.date < *before)) earlier.push_back(election);
  }
  std::ranges::sort(earlier, std::greater(),
                    [](const Election* election) { return election->definition.date; });
  for (const Election* election : earlier) {
    if (target != nullptr && !target->family.empty() && election->definition.family == target->family)
      kin.push_back(election);
  }

  Parameters parameters;
  if (target == nullptr) {
    fit_pooled_national_parameters(elections, before, threads, parameters);
  } else {
    parameters.vote = select_default_parameters(get_defaults_cutoff(*target)).vote;
    fit_target_national_parameters(*target, elections, threads, parameters);
  }

  parameters.flows = fit_flows(kin.empty() ? earlier : kin);
  if (target == nullptr) {
    parameters.seats = fit_district_parameters(earlier, parameters, threads);
    record_district_elections(earlier, parameters);
    return parameters;
  }
  if (kin.empty()) parameters.flows = estimate_fallback_flows(*target, parameters.flows);
  fit_target_districts(*target, earlier, threads, parameters);
  return parameters;
}

}  // namespace hustings
