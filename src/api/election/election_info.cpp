#include "api/election/election_info.hpp"

#include <algorithm>

#include "api/forecast/conversions.hpp"
#include "api/forecast/list_handlers.hpp"
#include "base/text_folding.hpp"
#include "io/import/hex_layout.hpp"
#include "model/parameters_file.hpp"
#include "report/polls.hpp"
#include "report/words.hpp"

namespace hustings {
namespace {

std::string get_party_id(const ElectionDefinition& contest, std::optional<PartyIndex> party) {
  return party ? contest.parties[*party].id : "";
}

msg::PartyValues count_seats_won(const ElectionDefinition& contest, const ElectionResult& result) {
  msg::PartyValues seats;
  for (DistrictIndex seat; seat < contest.districts.size(); ++seat) {
    if (const auto winner = result.districts[seat].winner)
      seats[contest.parties[*winner].id] += contest.districts[seat].seat_count;
  }
  return seats;
}

msg::PartyValues get_national_vote(const ElectionDefinition& contest, const ElectionResult& result) {
  msg::PartyValues vote;
  const std::vector<double> shares = contest.compute_national_shares(result);
  for (PartyIndex party; party < shares.size(); ++party) {
    if (shares[party] > 0) vote[contest.parties[party].id] = shares[party];
  }
  return vote;
}

void describe_parties(const Election& election, msg::ElectionInfo& info) {
  const ElectionDefinition& contest = election.definition;
  std::vector<bool> stands(contest.parties.size());
  for (const District& seat : contest.districts) {
    for (const Candidate& candidate : seat.candidates) {
      if (contest.regions[seat.region].polled) stands[contest.get_polling_group(candidate.party)] = true;
    }
  }
  for (PartyIndex index; index < contest.parties.size(); ++index) {
    const Party& party = contest.parties[index];
    const std::string kind(split_text(enum_names(party.kind), ',')[static_cast<std::size_t>(party.kind)]);
    const Noun noun = get_noun(contest, party);
    info.parties.push_back({party.id, noun.get_form("name"),
                            get_word(contest, party.id, "short_name", party.short_name), party.colour, kind,
                            party.abstains, stands[index], noun.text, party.is_voting_in_chamber()});
    info.parties.back().forms = noun.forms;
    describe_polling_group(contest, index, info.parties.back());
  }
  const auto describe_bloc = [&](const Bloc& bloc) {
    const Noun noun = get_noun(contest, bloc);
    msg::BlocInfo described{bloc.id, noun.get_form("name"), {}, noun.text, noun.forms};
    for (const PartyIndex party : bloc.parties) described.parties.push_back(contest.parties[party].id);
    return described;
  };
  for (const Bloc& bloc : contest.blocs) info.blocs.push_back(describe_bloc(bloc));
  for (const Bloc& coalition : contest.coalitions) info.coalitions.push_back(describe_bloc(coalition));
}

void describe_districts(const Election& election, msg::ElectionInfo& info) {
  const ElectionDefinition& contest = election.definition;
  const std::vector<Hex> hexes = compute_hex_layout(contest);
  for (DistrictIndex index; index < contest.districts.size(); ++index) {
    const District& seat = contest.districts[index];
    std::string search = seat.id == seat.name ? seat.name : seat.name + ' ' + seat.id;
    for (const std::string& alias : seat.aliases) search += ' ' + alias;
    const DistrictResult* result = election.result ? &election.result->districts[index] : nullptr;
    info.seats.push_back(
        {.id = seat.id,
         .name = seat.name,
         .search = fold_text(search, LeadingZeros::kept),
         .region = static_cast<int>(seat.region),
         .weight = seat.seat_count,
         .column = hexes[index].column,
         .row = hexes[index].row,
         .held_by = get_party_id(contest, contest.earlier_results.front().districts[index].winner),
         .winner = result == nullptr ? "" : get_party_id(contest, result->winner)});
  }
}

}  // namespace

void describe_polling_group(const ElectionDefinition& definition, PartyIndex party, msg::PartyInfo& info) {
  const Bloc joint = make_polled_bloc(definition, party);
  for (const PartyIndex member : joint.parties) {
    if (member != party) info.polled_with.push_back(definition.parties[member].id);
  }
  info.polled_name =
      info.polled_with.empty() ? info.short_name : get_noun(definition, joint).get_form("name");
}

msg::ElectionInfo describe_election(const msg::OpenRequest& request, const Election& election) {
  const ElectionDefinition& contest = election.definition;
  msg::ElectionInfo info{.election = request.election,
                         .id = contest.id,
                         .name = get_election_name(contest),
                         .date = contest.date,
                         .date_assumed = contest.date_assumed,
                         .earliest_as_of = get_earliest_as_of(contest),
                         .default_as_of = get_default_as_of(election),
                         .preferential = contest.system.has_transfers(),
                         .unit = contest.unit,
                         .has_parliament = contest.unit == "seat",
                         .total = contest.get_seat_count(),
                         .majority = contest.get_majority(),
                         .last_seats = count_seats_won(contest, contest.earlier_results.front()),
                         .last_vote = get_national_vote(contest, contest.earlier_results.front()),
                         .lean = election.lean,
                         .has_outlines = !election.outlines.empty(),
                         .notes = election.notes};
  info.locale = contest.locale;
  if (!election.polls.empty()) info.first_poll = election.polls.front().end;
  info.terms = get_election_terms(contest);
  describe_parties(election, info);
  for (const Region& region : contest.regions)
    info.regions.push_back({region.id, get_local_name(contest, region)});
  if (request.seats || contest.system.lists) describe_districts(election, info);
  if (election.result) {
    for (const DistrictResult& result : election.result->districts)
      info.timed_declarations += result.declared_at ? 1 : 0;
    info.result_seats = count_seats_won(contest, *election.result);
    info.result_vote = get_national_vote(contest, *election.result);
    info.result_two_party = ElectionDefinition::compute_national_two_party(*election.result);
  }
  if (contest.system.lists) get_list_handlers().describe_election(election, info);
  info.misses = list_polling_misses(election);
  for (const Source& source : election.sources)
    info.sources.push_back({source.title, source.publisher, source.licence});
  return info;
}

}  // namespace hustings
