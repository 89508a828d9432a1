#include "api/forecast/conversions.hpp"
#include "api/forecast/handlers.hpp"
#include "api/forecast/list_handlers.hpp"
#include "api/forecast/scenario.hpp"
#include "base/rows.hpp"
#include "base/text.hpp"
#include "election/sitting_members.hpp"
#include "i18n/message.hpp"
#include "io/table/name_index.hpp"
#include "report/district.hpp"
#include "report/member_changes.hpp"
#include "report/night.hpp"
#include "report/words.hpp"
#include "simulate/replay.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMaxDistrictReplays = 8192;
constexpr double kNegligibleStep = 5e-4;

std::string format_candidate_note(const ElectionDefinition& contest, const Candidate& candidate) {
  if (candidate.defected_from)
    return translate("Sitting member, elected for {party}",
                     {{"party", get_noun(contest, contest.parties[*candidate.defected_from])}});
  if (candidate.byelection_winner) return translate("Won the by-election");
  if (!candidate.incumbent) return "";
  return candidate.first_term ? translate("Sitting member, first term") : translate("Sitting member");
}

/// The indices in `district` of its standing candidates, in descending order of share. The anonymous
/// independents form one group, as do the anonymous "others".
std::vector<std::vector<std::size_t>> group_anonymous_candidates(const DistrictModel& model,
                                                                 DistrictIndex district) {
  const CandidateTable& table = model.candidates;
  const auto shares = table.slice_district(district, model.shares);
  std::vector<std::vector<std::size_t>> groups;
  std::map<PartyIndex, std::size_t> anonymous_groups;
  for (const std::size_t c : sort_indices_descending(shares)) {
    if (shares[c] == 0) continue;
    const std::size_t index = table.offsets[district] + c;
    const CandidateRecord& record = table.records[index];
    const std::size_t group = !table.is_partisan(index) && record.candidate->is_anonymous()
                                  ? anonymous_groups.try_emplace(record.party, groups.size()).first->second
                                  : groups.size();
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(c);
  }
  return groups;
}

/// For the sum of `candidates`, which are indices in `district`. Steps too small to see are carried into the
/// last, so that they add up.
std::vector<msg::WaterfallStep> make_waterfall_steps(const DistrictModel& model, DistrictIndex district,
                                                     std::span<const std::size_t> candidates, double mean) {
  std::vector<msg::WaterfallStep> steps;
  double reached = 0;
  double before = 0;
  for (const StageShares& stage : model.stages) {
    double share = 0;
    for (const std::size_t c : candidates)
      share += model.candidates.slice_district(district, stage.shares)[c];
    const double change = share - std::exchange(before, share);
    if (!steps.empty() && std::abs(change) < kNegligibleStep) continue;
    steps.push_back({get_stage_label(stage.stage), change});
    reached += change;
  }
  if (std::abs(mean - reached) < kNegligibleStep && steps.size() > 1) {
    steps.back().change += mean - reached;
  } else {
    steps.push_back(
        {get_stage_label(model.pins.empty() ? Stage::error_allowance : Stage::pins), mean - reached});
  }
  return steps;
}

std::vector<msg::FinalPair> describe_final_pairs(const ForecastRun& run, DistrictIndex seat,
                                                 const DistrictDraws& draws) {
  const auto parties = run.model.candidates.get_district_parties(seat);
  const std::vector<Party>& definitions = run.election.definition.parties;
  std::vector<msg::FinalPair> pairs;
  for (const FinalPairDraws& pair : group_by_final_pair(draws)) {
    pairs.push_back({definitions[parties[pair.first]].id, definitions[parties[pair.second]].id,
                     pair.probability, to_range(pair.first_shares)});
  }
  return pairs;
}

std::string make_district_headline(const ForecastRun& run, DistrictIndex seat) {
  const ElectionDefinition& definition = run.election.definition;
  if (const auto count = describe_count(run, seat);
      count && !run.simulation.get_kernel().get_fixed_winner(seat))
    return format_count_headline(definition, seat, *count,
                                 run.forecast.win[seat][find_party(definition, count->party)]);
  const PartyIndex favourite(sort_indices_descending(run.forecast.win[seat]).front());
  const DistrictStatus status = run.model.declared[seat] ? DistrictStatus::declared
                                : run.simulation.get_kernel().get_fixed_winner(seat) ? DistrictStatus::pinned
                                : run.election.result ? DistrictStatus::hindcast
                                                      : DistrictStatus::upcoming;
  return format_district_headline(run.election.definition, seat, find_holder(run.base_model.known, seat),
                                  favourite, run.forecast.win[seat][favourite], status);
}

}  // namespace

msg::SeatReply answer_seat(Session& session, const msg::SeatRequest& request) {
  const DistrictIndex seat =
      find_district(session.get_election(request.setup.election).definition, request.seat);
  const ForecastRun run = run_forecast(session, request.setup);
  const ElectionDefinition& contest = run.election.definition;
  const CandidateTable& ballot = run.model.candidates;
  const DistrictDraws draws =
      replay_district(run.simulation, seat, std::min(kMaxDistrictReplays, run.options.simulations));
  ElectionResult official = run.election.result.value_or(ElectionResult());
  official.districts.resize(ballot.get_district_count());
  const CandidateVector result = ballot.match_result_shares(official);

  const std::vector<double> win_probabilities =
      compute_candidate_win_probabilities(run.simulation, run.forecast, seat, draws);

  msg::SeatReply reply{contest.districts[seat].id, contest.districts[seat].name,
                       contest.regions[contest.districts[seat].region].name,
                       make_district_headline(run, seat)};
  for (const std::vector<std::size_t>& group : group_anonymous_candidates(run.model, seat)) {
    const CandidateRecord& record = ballot.records[ballot.offsets[seat] + group.front()];
    msg::CandidateForecast row{contest.parties[record.party].id, record.candidate->name,
                               group.size() > 1 ? translate("Several candidates")
                                                : format_candidate_note(contest, *record.candidate)};
    std::vector<double> shares(draws.counts.size());
    for (const std::size_t c : group) {
      row.win += win_probabilities[c];
      add_row(std::span(shares), draws.shares[c]);
      if (const double share = result[ballot.offsets[seat] + c]; share > 0)
        row.result = row.result.value_or(0) + share;
    }
    row.vote = to_range(shares);
    row.why = make_waterfall_steps(run.model, seat, group, row.vote.mean);
    reply.candidates.push_back(std::move(row));
  }
  // Among long shots, the order of their votes means more than that of their chances.
  std::ranges::stable_sort(reply.candidates, std::greater(),
                           [](const msg::CandidateForecast& c) { return std::max(c.win, 0.005); });
  if (contest.system.has_transfers() && reply.candidates.size() > 1)
    reply.final_pairs = describe_final_pairs(run, seat, draws);
  if (!run.forecast.two_party.empty() && run.simulation.get_kernel().get_count_rules(seat).leaders)
    reply.two_party = to_range(run.forecast.two_party[seat]);
  if (const auto holder = find_holder(run.base_model.known, seat))
    reply.holder = run.election.definition.parties[*holder].id;
  reply.changes = describe_member_changes(run.base_model.known, seat);
  for (const Poll* poll : run.base_model.known.polls) reply.polls += poll->district == seat ? 1 : 0;
  if (run.lists != nullptr) get_list_handlers().describe_district(run, seat, reply);
  return reply;
}

}  // namespace hustings
