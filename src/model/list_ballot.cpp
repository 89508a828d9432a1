#include "model/list_ballot.hpp"

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "election/allocation_faults.hpp"

namespace hustings {
namespace {

/// The list vote's weight in national totals, relative to the districts' vote.
constexpr double kListVoteWeight = 1000;

/// By party: whether it had list votes in `region` at the last election, has a candidate there now, or is new
/// and polled by name.
std::vector<bool> find_standing_lists(const ElectionDefinition& definition, RegionIndex region) {
  const std::vector<std::vector<CandidateVotes>>& last = definition.earlier_results.front().list_votes;
  std::vector<bool> is_standing;
  is_standing.reserve(definition.parties.size());
  for (const Party& party : definition.parties) is_standing.push_back(!party.polled_as);
  for (const auto& entries : last) {
    for (const CandidateVotes& entry : entries) is_standing[entry.party] = false;
  }
  for (const CandidateVotes& entry : last[region]) is_standing[entry.party] = true;
  for (const District& district : definition.districts) {
    if (district.region != region) continue;
    for (const Candidate& candidate : district.candidates) is_standing[candidate.party] = true;
  }
  return is_standing;
}

DistrictResult make_list_result(const ElectionResult& result, RegionIndex region) {
  if (result.list_votes.empty()) return {};
  double district_total = 0;
  for (const DistrictResult& district : result.districts) district_total += district.compute_total_votes();
  double list_total = 0;
  for (const auto& entries : result.list_votes) list_total += sum_votes(entries);
  DistrictResult list{.votes = result.list_votes[region]};
  for (CandidateVotes& entry : list.votes)
    entry.votes *= kListVoteWeight * district_total / std::max(list_total, 1e-9);
  if (!list.votes.empty()) list.winner = std::ranges::max(list.votes, {}, &CandidateVotes::votes).party;
  return list;
}

/// What a snapshot with list districts refers to.
struct ListSnapshotStorage {
  ElectionDefinition definition;
  std::deque<ExternalForecast> external_forecasts;
};

ElectionSnapshot add_list_districts(const ElectionSnapshot& snapshot, bool keeps_real_districts) {
  const ElectionDefinition& original = snapshot.definition;
  const auto storage = std::make_shared<ListSnapshotStorage>(original);
  const std::shared_ptr<ElectionDefinition> definition(storage, &storage->definition);
  if (!keeps_real_districts) {
    definition->districts.clear();
    for (ElectionResult& result : definition->earlier_results) result.districts.clear();
  }
  for (RegionIndex region; region < original.regions.size(); ++region) {
    District district{.id = original.regions[region].id,
                      .name = original.regions[region].name,
                      .region = region,
                      .seat_count = keeps_real_districts ? 0 : 1,
                      .traits = std::vector<std::optional<double>>(original.traits.size())};
    const std::vector<bool> is_standing = find_standing_lists(original, region);
    for (PartyIndex party; party < is_standing.size(); ++party) {
      const PartyKind kind = original.parties[party].kind;
      if (is_standing[party] && (kind == PartyKind::party || kind == PartyKind::other))
        district.candidates.push_back({.party = party});
    }
    definition->districts.push_back(std::move(district));
    for (std::size_t index = 0; index < original.earlier_results.size(); ++index)
      definition->earlier_results[index].districts.push_back(
          make_list_result(original.earlier_results[index], region));
  }
  ElectionSnapshot extended{.definition = *definition,
                            .as_of = snapshot.as_of,
                            .election_day = snapshot.election_day,
                            .polls = snapshot.polls,
                            .amended_definition = definition};
  if (keeps_real_districts) {
    extended.byelections = snapshot.byelections;
    extended.changes = snapshot.changes;
    extended.transitions = snapshot.transitions;
    for (const ExternalForecast* forecast : snapshot.external_forecasts) {
      ExternalForecast& copy = storage->external_forecasts.emplace_back(*forecast);
      if (!copy.districts.empty()) copy.districts.resize(definition->districts.size());
      extended.external_forecasts.push_back(&copy);
    }
  } else {
    std::erase_if(extended.polls, [](const Poll* poll) { return poll->district.has_value(); });
  }
  return extended;
}

}  // namespace

void check_list_forecast_inputs(const ElectionDefinition& definition) {
  if (!definition.system.lists) return;
  const ElectionResult& last = definition.earlier_results.front();
  if (std::ranges::all_of(last.districts,
                          [](const DistrictResult& district) { return district.votes.empty(); }))
    throw_input_error(definition.name, " needs a table of kind \"earlier\" to be forecast.");
  if (!definition.system.is_mixed_member()) {
    if (const auto fault =
            find_list_size_fault(definition.name, definition.districts.size(), definition.parties.size()))
      throw_input_error(*fault);
    return;
  }
  for (RegionIndex region; region < definition.regions.size(); ++region) {
    if (last.list_votes.empty() || last.list_votes[region].empty()) {
      throw_input_error(definition.name, " needs the list votes of \"", last.name, "\" in ",
                        definition.regions[region].name,
                        " to be forecast: a table of kind \"list_votes\" with that name.");
    }
  }
}

ElectionSnapshot append_list_districts(const ElectionSnapshot& snapshot) {
  return add_list_districts(snapshot, true);
}

ElectionSnapshot select_list_districts(const ElectionSnapshot& snapshot) {
  return add_list_districts(snapshot, false);
}

ElectionResult append_list_results(ElectionResult result) {
  const ElectionResult original = result;
  for (RegionIndex region; region < original.list_votes.size(); ++region)
    result.districts.push_back(make_list_result(original, region));
  return result;
}

}  // namespace hustings
