#include "api/forecast/list_summary.hpp"

#include <algorithm>
#include <cmath>

#include "api/election/list_info.hpp"
#include "api/forecast/conversions.hpp"
#include "base/sort_indices.hpp"
#include "messages/map_shading.hpp"
#include "report/list_wording.hpp"
#include "report/words.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

/// Ranks every party's first, second... seat by its probability, and keeps the area's mean number of them.
/// `seat_chances` is by party.
std::vector<msg::MemberForecast> list_likeliest_members(const ElectionDefinition& definition,
                                                        std::span<const std::vector<double>> seat_chances) {
  std::vector<double> mean_seats;
  std::vector<std::size_t> parties;
  std::vector<double> chances;
  for (std::size_t party = 0; party < seat_chances.size(); ++party) {
    mean_seats.push_back(compute_mean_seats(seat_chances[party]));
    double chance = 1;
    for (std::size_t seat = 1; seat < seat_chances[party].size(); ++seat) {
      chance = std::max(0.0, chance - seat_chances[party][seat - 1]);
      parties.push_back(party);
      chances.push_back(chance);
    }
  }
  std::vector<std::size_t> likeliest = sort_indices_descending(chances);
  likeliest.resize(
      std::min(likeliest.size(), static_cast<std::size_t>(std::lround(compute_sum(mean_seats)))));
  std::vector<std::vector<double>> party_chances(seat_chances.size());
  for (const std::size_t index : likeliest) party_chances[parties[index]].push_back(chances[index]);
  std::vector<msg::MemberForecast> members;
  for (const std::size_t party : sort_indices_descending(mean_seats)) {
    for (const double chance : party_chances[party])
      members.push_back({definition.parties[party].id, chance, msg::compute_map_shade(chance)});
  }
  return members;
}

msg::CoalitionForecast describe_coalition(const ElectionDefinition& definition,
                                          const PlausibleCoalition& coalition) {
  const Bloc side = coalition.named ? definition.coalitions[*coalition.named]
                                    : name_party_combination(definition, coalition.together.parties);
  msg::CoalitionForecast described{.name = coalition.named ? get_local_name(definition, side) : side.name,
                                   .named = coalition.named.has_value(),
                                   .together = describe_party_group(side.id, coalition.together)};
  for (const PartyIndex party : side.parties) described.parties.push_back(definition.parties[party].id);
  return described;
}

}  // namespace

msg::ListAreaForecast describe_list_area(const ForecastRun& run, std::size_t area) {
  const ElectionDefinition& definition = run.election.definition;
  const auto [level, index] = run.lists->system.areas[area];
  const std::span<const std::vector<double>> seat_chances = run.lists->forecast.area_seats[area];
  msg::ListAreaForecast described{.kind = static_cast<msg::AreaKind>(level),
                                  .index = static_cast<int>(index),
                                  .name = level == AreaLevel::district ? definition.districts[index].name
                                          : level == AreaLevel::region
                                              ? get_local_name(definition, definition.regions[index])
                                              : get_election_name(definition),
                                  .members = list_likeliest_members(definition, seat_chances)};
  for (std::size_t party = 0; party < seat_chances.size(); ++party) {
    if (seat_chances[party].size() > 1) described.chances[definition.parties[party].id] = seat_chances[party];
  }
  return described;
}

void describe_list_forecast(const ForecastRun& run, ForecastTense tense, msg::ForecastReply& reply) {
  const ListSystem& system = run.lists->system;
  const ListForecast& forecast = run.lists->forecast;
  const ElectionDefinition& definition = system.definition;
  msg::ListSummary summary{.system = describe_list_system(definition),
                           .changes = describe_system_change(system, run.lists->has_changed_rules),
                           .chamber = to_seat_range(forecast.chamber_sizes),
                           .seats = describe_party_seats(definition, forecast.central_seats),
                           .unseated = forecast.unseated};
  summary.majority = compute_majority(static_cast<int>(summary.chamber.p50));
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    const std::string& id = definition.parties[party].id;
    if (summary.system.thresholds.contains(id)) summary.threshold[id] = forecast.qualified[party];
  }
  for (const PlausibleCoalition& coalition : forecast.coalitions)
    summary.coalitions.push_back(describe_coalition(definition, coalition));
  for (std::size_t area = 0; area < system.areas.size(); ++area)
    summary.areas.push_back(describe_list_area(run, area));

  ElectionDefinition median_chamber = definition;
  median_chamber.system.lists->chamber_seats = static_cast<int>(summary.chamber.p50);
  reply.headline = format_list_headline(definition, run.forecast, forecast, tense);
  reply.standfirst = format_standfirst(median_chamber, run.forecast, tense,
                                       has_first_place_headline(run.forecast, forecast, tense));
  reply.lists = std::move(summary);
}

}  // namespace hustings
