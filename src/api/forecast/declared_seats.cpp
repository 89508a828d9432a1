#include "api/forecast/declared_seats.hpp"

#include "base/error.hpp"
#include "io/table/name_index.hpp"

namespace hustings {
namespace {

std::vector<CandidateVotes> resolve_votes(LabelResolver& labels, const std::string& seat,
                                          const msg::PartyValues& votes) {
  std::vector<CandidateVotes> entries;
  for (const auto& [party, count] : votes) {
    if (!(count >= 0 && std::isfinite(count)))
      throw_input_error("The votes for ", party, " in ", seat, " must be a number from 0 up.");
    entries.push_back({labels.find_party(party), count});
  }
  return entries;
}

/// Returns the modelled district for the second ballot in the region `label`, and converts `votes` to the
/// weight that the model gives that ballot.
DistrictIndex resolve_list_ballot(const BaseModel& base, const std::string& label,
                                  std::span<CandidateVotes> votes) {
  const ElectionDefinition& definition = base.election.definition;
  if (!definition.system.is_mixed_member())
    throw_input_error(definition.name, " has only one ballot, so the votes in ", label,
                      " cannot be a second.");
  const RegionIndex region = find_region(definition, label);
  const DistrictIndex district(definition.districts.size() + region);
  if (are_shares(votes)) return district;
  const double weight =
      base.known.definition.earlier_results.front().districts[district].compute_total_votes() /
      sum_votes(definition.earlier_results.front().list_votes[region]);
  for (CandidateVotes& entry : votes) entry.votes *= weight;
  return district;
}

/// Divides each other party's total that is at least `leader`'s into equal entries that are smaller.
void divide_larger_totals(std::vector<CandidateVotes>& totals, PartyIndex leader, const std::string& seat) {
  constexpr double kMaxEntryCount = 200;
  double leading_votes = 0;
  for (const CandidateVotes& total : totals)
    leading_votes = std::max(leading_votes, total.party == leader ? total.votes : 0);
  std::vector<CandidateVotes> entries;
  for (const CandidateVotes& total : totals) {
    const double entry_count = total.party == leader ? 1 : std::floor(total.votes / leading_votes) + 1;
    if (!(entry_count <= kMaxEntryCount))
      throw_input_error("The leader in ", seat, " has ", format_fixed(leading_votes, 0),
                        " votes; expected at least 1/200 of any other party's total.");
    entries.insert(entries.end(), static_cast<std::size_t>(entry_count),
                   {total.party, total.votes / entry_count, total.name});
  }
  totals = std::move(entries);
}

/// Replaces each of `totals` by its party's `candidates`, if theirs add up to it.
void divide_among_candidates(LabelResolver& labels, std::span<const msg::DeclaredCandidate> candidates,
                             std::vector<CandidateVotes>& totals) {
  std::vector<CandidateVotes> entries;
  for (const CandidateVotes& total : totals) {
    std::vector<CandidateVotes> parts;
    for (const auto& [party, name, votes] : candidates) {
      if (labels.find_party(party) == total.party && votes >= 0) parts.push_back({total.party, votes, name});
    }
    if (parts.empty() || std::abs(sum_votes(parts) - total.votes) > 1e-9 * total.votes) parts = {total};
    entries.append_range(parts);
  }
  totals = std::move(entries);
}

Declaration resolve_declaration(const BaseModel& base, LabelResolver& labels, const msg::DeclaredSeat& seat) {
  const ElectionDefinition& definition = base.election.definition;
  Declaration declaration{
      .result = {.votes = resolve_votes(labels, seat.seat, seat.votes), .counted = seat.counted}};
  DistrictResult& result = declaration.result;
  declaration.district = seat.list_ballot.value_or(false) ? resolve_list_ballot(base, seat.seat, result.votes)
                                                          : labels.find_district(seat.seat);
  if (!seat.winner.empty()) result.winner = labels.find_party(seat.winner);
  if (seat.candidates) divide_among_candidates(labels, *seat.candidates, result.votes);
  if (seat.leader) divide_larger_totals(result.votes, labels.find_party(*seat.leader), seat.seat);
  if (seat.final_pair) result.final_pair = resolve_votes(labels, seat.seat, *seat.final_pair);
  if (seat.two_party) {
    if (!definition.system.has_two_party_preferred())
      throw_input_error(definition.name, " has no two-party vote, so ", seat.seat, " cannot report one.");
    check_fraction(*seat.two_party, concat("The two-party vote in ", seat.seat));
    result.two_party = seat.two_party;
  }
  if (seat.status)
    result.status =
        seat.status == msg::ReportedStatus::counting ? CountStatus::counting : CountStatus::declared;
  if (seat.counted) check_fraction(*seat.counted, concat("The share counted in ", seat.seat));
  return declaration;
}

}  // namespace

DistrictList get_replay_order(const Election& election) {
  DistrictList order = election.result ? get_declaration_order(*election.result) : DistrictList();
  if (order.empty()) throw_input_error(election.definition.name, " has no declaration times to replay.");
  return order;
}

std::vector<Declaration> resolve_declarations(const BaseModel& base, const msg::Scenario& scenario) {
  const Election& election = base.election;
  const ElectionDefinition& definition = election.definition;
  LabelResolver labels(definition);
  std::vector<Declaration> declarations;
  std::vector<bool> is_given(base.known.definition.districts.size());
  for (const msg::DeclaredSeat& seat : scenario.declared)
    is_given[declarations.emplace_back(resolve_declaration(base, labels, seat)).district] = true;
  if (!scenario.replay) return declarations;
  const DistrictList order = get_replay_order(election);
  if (*scenario.replay < 0 || *scenario.replay > std::ssize(order))
    throw_input_error("A replay of ", definition.name, " runs from 0 to ", order.size(),
                      " declarations, not ", *scenario.replay, ".");
  for (const DistrictIndex district : std::span(order).first(*scenario.replay)) {
    if (!is_given[district]) declarations.push_back(make_final_declaration(*election.result, district));
  }
  return declarations;
}

}  // namespace hustings
