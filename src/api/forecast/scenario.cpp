#include "api/forecast/scenario.hpp"

#include "api/forecast/declared_seats.hpp"
#include "base/error.hpp"
#include "io/table/name_index.hpp"
#include "scenario/hypothetical_polls.hpp"
#include "scenario/withdrawals.hpp"
#include "shares/aggregates.hpp"

namespace hustings {
namespace {

std::string format_setting_area(const ElectionDefinition& definition, const VoteSetting& setting) {
  return setting.region ? "in " + definition.regions[*setting.region].name : "nationally";
}

std::vector<VoteSetting> resolve_vote_settings(const DistrictModel& model, const msg::Scenario& scenario) {
  const ElectionDefinition& definition = model.get_definition();
  std::vector<VoteSetting> settings;
  for (const msg::VoteSetting& vote : scenario.votes) {
    VoteSetting setting{.party = find_party(definition, vote.party), .share = vote.share};
    if (!vote.region.empty()) setting.region = find_region(definition, vote.region);
    const std::string& name = definition.parties[setting.party].name;
    if (std::isnan(vote.share)) throw_input_error("The vote for ", name, " has no share.");
    check_fraction(vote.share, concat("The vote for ", name));
    const DistrictList& districts = get_setting_districts(model.candidates, setting);
    if (model.candidates.aggregate_shares(districts, model.shares)[setting.party] == 0) {
      if (model.candidates.aggregate_shares(districts, model.shares, &CandidateRecord::party)[setting.party] >
          0) {
        throw_input_error("Polls count ", name, " within ",
                          definition.parties[definition.get_polling_group(setting.party)].name,
                          ", so set that vote instead.");
      }
      throw_input_error(name, " has no vote to set ", format_setting_area(definition, setting),
                        setting.region ? "." : ": give it a region where it stands.");
    }
    for (const VoteSetting& earlier : settings) {
      if (earlier.party == setting.party && earlier.region == setting.region)
        throw_input_error("The vote for ", name, " is set twice.");
    }
    settings.push_back(setting);
  }
  return settings;
}

/// Returns the settings that the districts' shares must add up to.
std::vector<VoteSetting> apply_votes(DistrictModel& model, const BaseModel& base,
                                     const msg::Scenario& scenario) {
  std::vector<VoteSetting> settings = resolve_vote_settings(model, scenario);
  if (settings.empty() && scenario.miss.empty()) return {};
  const bool exact = !scenario.votes_are_polls;
  Shares nation = model.candidates.aggregate_shares(model.candidates.polled, model.shares);
  if (!exact || !scenario.miss.empty()) {
    nation = project_vote_from_polls(model, base.vote, base.known.as_of, base.parameters, base.options,
                                     {std::span(settings).first(exact ? 0 : settings.size()), scenario.miss});
  }
  if (exact) nation = apply_vote_settings(nation, settings, std::nullopt);
  std::erase_if(settings, [&](const VoteSetting& setting) { return !exact && !setting.region; });
  set_votes(model, nation, settings, exact);
  return settings;
}

void apply_adjustments(DistrictModel& model, const msg::Scenario& scenario,
                       std::span<const VoteSetting> settings) {
  const ElectionDefinition& definition = model.get_definition();
  if (scenario.adjustments.empty()) return;
  DistrictList adjusted;
  for (const msg::SeatAdjustment& adjustment : scenario.adjustments) {
    if (!(std::abs(adjustment.change) <= 1))
      throw_input_error("An adjustment must be from -100 to 100 points, not ",
                        format_fixed(100 * adjustment.change, 1), '.');
    const DistrictIndex district = adjusted.emplace_back(find_district(definition, adjustment.seat));
    if (model.candidates.children.contains(district))
      throw_input_error(definition.districts[district].name,
                        " has the sum of other seats' votes, so adjust those instead.");
    adjust_share(model, district, find_party(definition, adjustment.party), adjustment.change);
  }
  restore_vote_settings(model, settings, adjusted);
  model.record_stage(Stage::scenario_adjustment);
}

void warn_of_unmet_settings(const DistrictModel& model, const msg::Scenario& scenario,
                            std::span<const VoteSetting> settings, std::vector<std::string>& warnings) {
  constexpr double kTolerance = 0.001;
  for (const VoteSetting& setting : settings) {
    const double reached = model.candidates.aggregate_shares(get_setting_districts(model.candidates, setting),
                                                             model.shares)[setting.party];
    if (std::abs(reached - setting.share) < kTolerance) continue;
    warnings.push_back(concat(
        model.get_definition().parties[setting.party].name, " cannot have ", format_percent(setting.share),
        ' ', format_setting_area(model.get_definition(), setting), ", given where the parties stand",
        scenario.adjustments.empty() ? "" : " and the adjustments to single seats", ". It has ",
        format_percent(reached), "."));
  }
}

/// By withdrawn party: a split for withdraw_party.
std::map<std::size_t, Shares> resolve_transfers(const ElectionDefinition& definition,
                                                const msg::Scenario& scenario) {
  constexpr double kRounding = 1e-6;
  std::map<std::size_t, Shares> splits;
  for (const auto& [label, fractions] : scenario.transfers.value_or(msg::VoteTransfers())) {
    const PartyIndex party = find_party(definition, label);
    const std::string& name = definition.parties[party].name;
    Shares& split = splits[party] = Shares(definition.parties.size());
    for (const auto& [recipient, fraction] : fractions) {
      check_fraction(fraction, concat("The transfer from ", name, " to ", recipient));
      split[find_party(definition, recipient)] += fraction;
    }
    if (split[party] > 0) throw_input_error(name, " cannot receive its own votes when it stands down.");
    if (compute_sum(split) > 1 + kRounding)
      throw_input_error("The transfers from ", name, " add up to ", format_percent(compute_sum(split)),
                        "; the limit is 100%.");
    if (std::ranges::none_of(scenario.withdrawn, [&](const msg::SeatParty& withdrawal) {
          return find_party(definition, withdrawal.party) == party;
        }))
      throw_input_error(name, " has no votes to transfer unless it stands down.");
  }
  return splits;
}

std::optional<msg::VoteTransfers> apply_withdrawals(DistrictModel& model, const msg::Scenario& scenario) {
  const ElectionDefinition& definition = model.get_definition();
  std::map<std::size_t, Shares> splits = resolve_transfers(definition, scenario);
  if (scenario.withdrawn.empty()) return std::nullopt;
  std::map<std::size_t, TransferredVotes> transferred;
  for (const msg::SeatParty& withdrawal : scenario.withdrawn) {
    const PartyIndex party = find_party(definition, withdrawal.party);
    const auto only =
        withdrawal.seat.empty() ? std::nullopt : std::optional(find_district(definition, withdrawal.seat));
    bool has_stood = false;
    for (DistrictIndex district; district < definition.districts.size(); ++district) {
      const bool is_selected = !only || district == *only || definition.districts[district].parent == only;
      if (is_selected)
        has_stood = withdraw_party(model, district, party, splits[party], transferred[party]) || has_stood;
    }
    if (!has_stood)
      throw_input_error(definition.parties[party].name, " has no candidate to withdraw",
                        only ? " in " + definition.districts[*only].name : "", ".");
  }
  model.record_stage(Stage::withdrawals);
  msg::VoteTransfers transfers;
  for (const auto& [party, votes] : transferred) {
    msg::PartyValues& fractions = transfers[definition.parties[party].id];
    for (std::size_t recipient = 0; recipient < votes.received.size(); ++recipient) {
      if (votes.received[recipient] > 0)
        fractions[definition.parties[recipient].id] = votes.received[recipient] / votes.withdrawn;
    }
  }
  return transfers;
}

void warn_of_ties(const DistrictModel& model, const CountProgress& progress,
                  std::vector<std::string>& warnings) {
  const ElectionDefinition& definition = model.get_definition();
  for (DistrictIndex district; district < progress.size(); ++district) {
    if (progress[district] && progress[district]->is_tied && model.declared[district] &&
        !has_list_votes(definition, district))
      warnings.push_back(
          concat(definition.districts[district].name,
                 " is tied, so its winner was drawn by lot. Give the winner, or mark it as still counting."));
  }
}

void apply_flows(DistrictModel& model, const msg::Scenario& scenario) {
  const ElectionDefinition& definition = model.get_definition();
  for (const auto& [label, share] : scenario.flows) {
    if (!definition.system.has_two_party_preferred() || !model.has_two_party())
      throw_input_error(definition.name, " has no preferences flowing between two blocs.");
    const PartyIndex party = find_party(definition, label);
    if (definition.is_in_two_party_bloc(party))
      throw_input_error(definition.parties[party].name,
                        " is in one of the two blocs, so has no flow to set.");
    check_fraction(share, concat("The flow from ", definition.parties[party].name));
    set_flow(model, party, share);
  }
}

}  // namespace

ScenarioReport apply_scenario(DistrictModel& model, const BaseModel& base, const msg::Scenario& scenario,
                              std::uint64_t seed, std::vector<std::string>& warnings) {
  constexpr double kMaxTacticalStrength = 4;
  const std::vector<Declaration> declarations = resolve_declarations(base, scenario);
  if (!declarations.empty() && !scenario.votes.empty() && !scenario.votes_are_polls) {
    throw_input_error(
        "An exact vote cannot be combined with results, which would change it. Remove one or the other, or "
        "treat the vote as what the polls say.");
  }
  if (scenario.tactical) {
    if (!(*scenario.tactical >= 0 && *scenario.tactical <= kMaxTacticalStrength))
      throw_input_error("The strength of tactical voting must be from 0 to 4, not ",
                        format_fixed(*scenario.tactical, 2), ".");
    if (*scenario.tactical != 1 &&
        std::ranges::all_of(model.tactics, [](double shift) { return shift == 0; }))
      warnings.emplace_back("This forecast has no tactical voting, so its strength has no effect.");
    set_tactics(model, *scenario.tactical);
  }
  ScenarioReport report{.transfers = apply_withdrawals(model, scenario)};
  const std::vector<VoteSetting> settings = apply_votes(model, base, scenario);
  apply_flows(model, scenario);
  if (!scenario.flows.empty() && !model.preferences.uniform_two_party.empty())
    warnings.emplace_back(
        "The basic model settles a contest between the blocs by uniform swing, so flows do not affect it.");
  apply_adjustments(model, scenario, settings);
  warn_of_unmet_settings(model, scenario, settings, warnings);
  derive_parent_districts(model);
  report.progress = apply_declarations(model, declarations, seed);
  warn_of_ties(model, report.progress, warnings);
  LabelResolver labels(base.election.definition);
  for (const msg::SeatParty& pinned : scenario.pins)
    add_pin(model, labels.find_district(pinned.seat), labels.find_party(pinned.party));
  return report;
}

std::optional<msg::SeatCount> describe_count(const ForecastRun& run, DistrictIndex district) {
  constexpr double kProjectedProbability = 0.995;
  const std::optional<DistrictProgress>& progress = run.scenario_simulation->report.progress[district];
  if (!progress) return std::nullopt;
  const std::vector<Party>& parties = run.election.definition.parties;
  if (const auto winner = run.model.declared[district])
    return msg::SeatCount{msg::CountState::declared, parties[*winner].id, progress->counted};
  const std::size_t favourite = sort_indices_descending(run.forecast.win[district]).front();
  const bool is_pinned = run.simulation.get_kernel().get_fixed_winner(district).has_value();
  if (run.forecast.win[district][favourite] >= kProjectedProbability && !is_pinned)
    return msg::SeatCount{msg::CountState::projected, parties[favourite].id, progress->counted};
  return msg::SeatCount{msg::CountState::leading, parties[*progress->leader].id, progress->counted};
}

}  // namespace hustings
