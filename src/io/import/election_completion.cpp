#include "io/import/election_completion.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "election/allocation_faults.hpp"

namespace hustings {

void complete_list_system(ElectionDefinition& definition, Diagnostics& diagnostics) {
  if (!definition.system.lists) return;
  const ListAllocation& lists = *definition.system.lists;
  const ElectionResult& last = definition.earlier_results.front();
  const bool has_last_votes = last.districts.front().compute_total_votes() > 0;
  if (!definition.system.is_mixed_member()) {
    if (has_last_votes && definition.get_district_seat_count() == std::ssize(definition.districts))
      throw_input_error(
          "Party lists need each district's number of seats, which no table gives. Add a column headed "
          "\"weight\" to the table of seats or to the last result.");
    if (auto fault =
            find_list_size_fault(definition.name, definition.districts.size(), definition.parties.size()))
      diagnostics.add_warning("", std::move(*fault));
    return;
  }
  if (has_last_votes && last.list_votes.empty())
    diagnostics.add_warning("", "The last result has no table of kind list_votes, which a forecast needs.");
  const auto list_seat_count = lists.chamber_seats - std::ssize(definition.districts);
  const auto region_count = std::ssize(definition.regions);
  if (lists.compensation != Compensation::regional || list_seat_count < 0 ||
      list_seat_count % region_count != 0 ||
      std::ranges::any_of(
          definition.regions, [](const Region& region) { return region.list_seats.has_value(); }))
    return;
  for (Region& region : definition.regions)
    region.list_seats = static_cast<int>(list_seat_count / region_count);
}

void extend_blocs(ElectionDefinition& definition) {
  for (Bloc& bloc : definition.blocs) {
    if (bloc.parties.size() > 1) continue;
    const PartyIndex group = definition.get_polling_group(bloc.parties.front());
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      if (definition.get_polling_group(party) != group || definition.find_bloc_index(party)) continue;
      bloc.parties.push_back(party);
      bloc.id += '-' + definition.parties[party].id;
      bloc.name += '/' + definition.parties[party].short_name;
    }
  }
}

void infer_member_changes(Election& election) {
  const ElectionDefinition& definition = election.definition;
  std::vector<const ByElection*> byelections;
  byelections.reserve(election.byelections.size());
  for (const ByElection& byelection : election.byelections) byelections.push_back(&byelection);
  std::ranges::stable_sort(byelections, {}, &ByElection::date);
  for (const ByElection* byelection : byelections) {
    const std::optional<PartyIndex> winner = byelection->result.winner;
    const District& district = definition.districts[byelection->district];
    const auto member = std::ranges::find_if(district.candidates, &Candidate::incumbent);
    if (!winner || byelection->overlap < 1 || district.continuity < 1 || district.seat_count > 1 ||
        member == district.candidates.end() || member->byelection_winner || member->defected_from)
      continue;
    const auto has_change_from = [&](Date first_day) {
      return std::ranges::any_of(election.changes, [&](const MemberChange& change) {
        return change.district == byelection->district && change.date >= first_day;
      });
    };
    if (has_change_from(byelection->date) || (member->party == winner && !has_change_from(Date{}))) continue;
    const CandidateVotes* entry = byelection->result.find_strongest_candidate(*winner);
    election.changes.push_back({byelection->district, byelection->date, ChangeKind::byelection, winner,
                                entry != nullptr ? entry->name : ""});
  }
  std::ranges::stable_sort(election.changes, {}, &MemberChange::date);
}

void resize_party_vectors(Election& election) {
  const std::size_t parties = election.definition.parties.size();
  const auto resize_by_party = [&](auto& by_party) { by_party.resize(by_party.empty() ? 0 : parties); };
  for (Poll& poll : election.polls) resize_by_party(poll.shares);
  for (VoterTransition& transition : election.transitions) resize_by_party(transition.shares);
  for (PastElection& past : election.definition.history) {
    resize_by_party(past.shares);
    for (Poll& poll : past.polls) resize_by_party(poll.shares);
  }
  for (ExternalForecast& rival : election.external_forecasts) {
    resize_by_party(rival.totals);
    resize_by_party(rival.votes);
    for (ExternalDistrictForecast& seat : rival.districts) {
      resize_by_party(seat.win);
      resize_by_party(seat.shares);
      resize_by_party(seat.seats);
      resize_by_party(seat.seat_probabilities);
    }
  }
}

}  // namespace hustings
