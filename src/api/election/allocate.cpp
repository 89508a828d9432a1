#include "api/election/allocate.hpp"

#include <algorithm>
#include <numeric>

#include "api/election/list_info.hpp"
#include "api/forecast/list_run.hpp"
#include "base/error.hpp"
#include "count/lists/allocate.hpp"
#include "io/import/new_parties.hpp"
#include "io/import/party_revision.hpp"
#include "io/import/single_tables.hpp"
#include "io/import/unlisted_votes.hpp"
#include "report/allocation.hpp"
#include "report/list_wording.hpp"

namespace hustings {
namespace {

/// `definition` with any lists that only the request's tables have, and a party for the votes that they omit.
ElectionDefinition add_requested_lists(Session& session, ElectionDefinition definition,
                                       const msg::AllocateRequest& request) {
  for (const auto& [file, kind] : {std::pair(&request.list_votes, TableKind::list_votes),
                                   std::pair(&request.votes, TableKind::result)}) {
    if (*file)
      definition =
          revise_list_parties(**file, kind, NewPartyPolicy::add, std::move(definition), session.warnings);
  }
  if (definition.system.lists && (request.votes || request.list_votes))
    add_named_party(definition.parties, "Others");
  return definition;
}

ElectionResult select_allocated_votes(Session& session, const Election& election,
                                      const ElectionDefinition& definition,
                                      const msg::AllocateRequest& request) {
  if (!request.votes && !election.result)
    throw_input_error(definition.name, " has no result, so it needs a table of votes to allocate.");
  ElectionResult result =
      request.votes ? read_result(*request.votes, definition, session.warnings) : *election.result;
  if (request.list_votes) {
    result.list_votes = read_list_vote_file(*request.list_votes, definition, session.warnings);
    for (std::vector<CandidateVotes>& votes : result.list_votes)
      add_unlisted_votes(definition, compute_share_remainder(votes), votes);
  } else if (definition.system.is_mixed_member() && result.list_votes.empty()) {
    throw_input_error(definition.name, " has two ballots, so it needs a table of list votes too.");
  }
  return result;
}

/// Gives each district's seats to its recorded winner, for a system without lists.
SeatAllocation credit_district_winners(const ElectionDefinition& definition, const ElectionResult& result) {
  const std::size_t party_count = definition.parties.size();
  SeatAllocation allocation{.district_seats = Grid<int>(definition.districts.size(), party_count),
                            .seats = std::vector<int>(party_count),
                            .overhang = std::vector<int>(party_count),
                            .qualified = std::vector<bool>(party_count, true)};
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const std::optional<PartyIndex> winner = result.districts[district].winner;
    if (!winner) continue;
    allocation.district_seats[district][*winner] = definition.districts[district].seat_count;
    allocation.seats[*winner] += definition.districts[district].seat_count;
  }
  return allocation;
}

std::vector<double> compute_deciding_shares(const ElectionDefinition& definition,
                                            const ElectionResult& result) {
  DistrictResult nation;
  const auto add_entries = [&](const std::vector<CandidateVotes>& entries) {
    nation.votes.insert(nation.votes.end(), entries.begin(), entries.end());
  };
  if (!definition.system.lists) return definition.compute_national_shares(result);
  for (const auto& entries : result.list_votes) add_entries(entries);
  if (!definition.system.is_mixed_member()) {
    for (const DistrictResult& district : result.districts) add_entries(district.votes);
  }
  return nation.compute_party_shares(definition.parties.size());
}

template <class Area>
std::vector<msg::AllocatedArea> describe_area_seats(const ElectionDefinition& definition,
                                                    const std::vector<Area>& areas, const Grid<int>& seats) {
  std::vector<msg::AllocatedArea> described;
  described.reserve(seats.get_row_count());
  for (std::size_t area = 0; area < seats.get_row_count(); ++area)
    described.push_back({areas[area].id, areas[area].name, describe_party_seats(definition, seats[area])});
  return described;
}

void describe_last_seats(const ElectionDefinition& definition, const ElectionResult& result,
                         const VoteTable& cast, const SeatAllocation& allocation,
                         std::span<msg::AllocatedArea> districts) {
  for (std::size_t district = 0; district < districts.size(); ++district) {
    const auto last = find_last_seat(definition, cast.votes[district], cast.totals[district],
                                     allocation.qualified, allocation.district_seats[district]);
    if (!last) continue;
    const auto total = static_cast<double>(cast.totals[district]);
    const auto margin = static_cast<double>(last->margin);
    const DistrictResult& votes = result.districts[district];
    const bool is_count = !are_shares(votes.votes) && total == votes.compute_total_votes();
    districts[district].last_seat = {definition.parties[last->winner].id,
                                     definition.parties[last->runner_up].id, margin / total,
                                     is_count ? std::optional(margin) : std::nullopt};
  }
}

void warn_of_undecided_districts(Session& session, const ElectionDefinition& definition,
                                 const ElectionResult& result) {
  const auto undecided_count = std::ranges::count_if(result.districts, [&](const DistrictResult& district) {
    return definition.system.lists ? district.compute_total_votes() == 0 : !district.winner;
  });
  if (undecided_count > 0)
    session.warnings.push_back(
        concat("No winner is counted in ", format_count(undecided_count, "district"), " without a result."));
}

}  // namespace

msg::AllocateReply answer_allocate(Session& session, const msg::AllocateRequest& request) {
  const Election& election = session.get_election(request.election);
  const ElectionDefinition revised = add_requested_lists(session, election.definition, request);
  ElectionResult result = select_allocated_votes(session, election, revised, request);
  std::optional<ListSystem> system;
  if (revised.system.lists || request.system || !request.joint_lists.empty()) {
    system = resolve_list_system(revised, request.system, request.joint_lists);
    result = regroup_votes(*system, result);
  }
  const ElectionDefinition& definition = system ? system->definition : revised;
  const CastVotes cast = system ? tabulate_votes(definition, result) : CastVotes();
  Lot lot{.stream = RandomStream(request.seed)};
  const SeatAllocation allocation =
      system ? allocate_seats(definition, cast, lot) : credit_district_winners(definition, result);
  warn_of_undecided_districts(session, definition, result);

  const int total = std::reduce(allocation.seats.begin(), allocation.seats.end());
  msg::AllocateReply reply{
      .name = definition.name,
      .total = total,
      .majority = compute_majority(total),
      .districts = describe_area_seats(definition, definition.districts, allocation.district_seats),
      .regions = describe_area_seats(definition, definition.regions, allocation.region_seats)};
  if (system) reply.changes = describe_system_change(*system, request.system.has_value());
  if (system && !definition.system.is_mixed_member())
    describe_last_seats(definition, result, cast.districts, allocation, reply.districts);
  const std::vector<double> shares = compute_deciding_shares(definition, result);
  for (std::size_t party = 0; party < definition.parties.size(); ++party) {
    if (party >= election.definition.parties.size() && shares[party] == 0 &&
        definition.parties[party].kind == PartyKind::other)
      continue;
    int district_seats = 0;
    for (std::size_t district = 0; district < definition.districts.size(); ++district)
      district_seats += allocation.district_seats[district][party];
    reply.parties.push_back({definition.parties[party].id, definition.parties[party].name,
                             allocation.seats[party], district_seats, allocation.overhang[party],
                             shares[party], allocation.qualified[party]});
  }
  std::ranges::stable_sort(reply.parties, std::greater(), [](const msg::AllocatedParty& party) {
    return std::pair(party.seats, party.vote);
  });
  for (const auto& [district, party] : allocation.unseated_winners)
    reply.unseated.push_back({definition.districts[district].id, definition.districts[district].name,
                              definition.parties[party].id});
  for (const Tie& tie : lot.ties) reply.ties.push_back(describe_tie(definition, tie));
  return reply;
}

std::string report_allocate(const Session& session, const msg::AllocateRequest& request,
                            const msg::AllocateReply& reply) {
  return format_allocation_report(session.get_election(request.election).definition, reply);
}

}  // namespace hustings
