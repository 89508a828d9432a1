#include "api/election/declared.hpp"

#include "io/import/declared_results.hpp"
#include "io/import/district_votes.hpp"
#include "io/import/list_vote_tables.hpp"
#include "io/import/party_revision.hpp"
#include "io/import/pooled_votes.hpp"
#include "io/import/single_tables.hpp"
#include "scenario/declarations.hpp"
#include "scenario/reported_votes.hpp"

namespace hustings {
namespace {

/// Empty if there are no votes.
msg::PartyValues sum_votes_by_party(const ElectionDefinition& definition,
                                    std::span<const CandidateVotes> votes) {
  msg::PartyValues totals;
  if (std::ranges::none_of(votes, [](const CandidateVotes& entry) { return entry.votes > 0; })) return totals;
  for (const CandidateVotes& entry : votes) totals[definition.parties[entry.party].id] += entry.votes;
  return totals;
}

/// The id of the leading candidate's party, unless it is evident from `totals`, the votes by party.
std::optional<std::string> find_hidden_leader(const ElectionDefinition& definition,
                                              const DistrictResult& result, const msg::PartyValues& totals,
                                              const PooledVotes& pooled_votes) {
  const VoteLeader leader = find_vote_leader(result.votes);
  if (!leader.party || leader.is_tied) return std::nullopt;
  const std::string& id = definition.parties[pooled_votes.find_strongest_party(result, *leader.party)].id;
  const auto is_as_large = [&](const auto& total) {
    return total.first != id && total.second >= totals.at(id);
  };
  return std::ranges::any_of(totals, is_as_large) ? std::optional(id) : std::nullopt;
}

/// The votes of the district or region `id`, and how far they are counted.
msg::DeclaredSeat describe_progress(const ElectionDefinition& definition, const std::string& id,
                                    const DistrictResult& result) {
  msg::DeclaredSeat seat{
      .seat = id, .votes = sum_votes_by_party(definition, result.votes), .counted = result.counted};
  if (result.status != CountStatus::unknown)
    seat.status = result.status == CountStatus::counting ? msg::ReportedStatus::counting
                                                         : msg::ReportedStatus::declared;
  return seat;
}

msg::DeclaredSeat describe_declaration(const ElectionDefinition& definition, const Declaration& declaration,
                                       const PooledVotes& pooled_votes) {
  const DistrictResult& result = declaration.result;
  msg::DeclaredSeat seat =
      describe_progress(definition, definition.districts[declaration.district].id, result);
  if (result.winner) seat.winner = definition.parties[*result.winner].id;
  seat.leader = find_hidden_leader(definition, result, seat.votes, pooled_votes);
  for (const CandidateVotes& entry : result.votes) {
    if (definition.districts[declaration.district].count_candidates(entry.party) < 2 ||
        std::ranges::count(result.votes, entry.party, &CandidateVotes::party) < 2 || seat.votes.empty())
      continue;
    if (!seat.candidates) seat.candidates.emplace();
    seat.candidates->push_back({definition.parties[entry.party].id, entry.name, entry.votes});
  }
  if (msg::PartyValues pair = sum_votes_by_party(definition, result.final_pair); pair.size() == 2)
    seat.final_pair = std::move(pair);
  // Beside a final pair, it may have been derived from that pair.
  if (definition.system.has_two_party_preferred() && !seat.final_pair) seat.two_party = result.two_party;
  return seat;
}

msg::DeclaredReply read_declared_list_votes(Session& session, const ElectionDefinition& definition,
                                            const UserFile& file) {
  const auto regions = read_list_count_file(file, definition, session.warnings);
  msg::DeclaredReply reply;
  for (std::size_t region = 0; region < regions.size(); ++region) {
    msg::DeclaredSeat ballot = describe_progress(definition, definition.regions[region].id, regions[region]);
    ballot.list_ballot = true;
    if (!ballot.votes.empty()) reply.declared.push_back(std::move(ballot));
  }
  return reply;
}

msg::DeclaredReply read_declared_districts(Session& session, const ElectionDefinition& definition,
                                           const UserFile& file) {
  const auto [result, held_back] = read_declared_results(file, definition, session.warnings);
  msg::DeclaredReply reply;
  for (const HeldBackRow& row : held_back)
    reply.held_back.push_back(
        {row.district ? definition.districts[*row.district].id : "", row.row_number, row.text});
  const PooledVotes pooled_votes(definition, definition.earlier_results.front().districts);
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const Declaration declaration{district, result.districts[district]};
    msg::DeclaredSeat seat = describe_declaration(definition, declaration, pooled_votes);
    if (seat.winner.empty() && seat.votes.empty() && !seat.final_pair && !seat.two_party) continue;
    if (const auto contradiction = find_contradiction(definition, declaration)) {
      reply.held_back.push_back({seat.seat, 0, *contradiction});
    } else {
      reply.declared.push_back(std::move(seat));
    }
  }
  return reply;
}

}  // namespace

msg::DeclaredReply answer_declared(Session& session, const msg::DeclaredRequest& request) {
  const ElectionDefinition& listed = session.get_election(request.election).definition;
  const bool has_list_votes = request.list_ballot || is_list_vote_table(request.file, listed);
  // An unforeseen list must not hold back a live count.
  const ElectionDefinition definition =
      revise_list_parties(request.file, has_list_votes ? TableKind::list_votes : TableKind::result,
                          NewPartyPolicy::pool_with_others, listed, session.warnings);
  msg::DeclaredReply reply = has_list_votes ? read_declared_list_votes(session, definition, request.file)
                                            : read_declared_districts(session, definition, request.file);
  // The election may have no party for the others.
  for (const Party& party : std::span(definition.parties).subspan(listed.parties.size())) {
    for (msg::DeclaredSeat& seat : reply.declared) seat.votes.erase(party.id);
  }
  return reply;
}

}  // namespace hustings
