// Sliders for the vote, and the other assumptions that hold everywhere.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/number_parsing.hpp"
#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "messages/horizons.hpp"
#include "ui/app/request.hpp"
#include "ui/views/what_if/edits.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui {
namespace {

constexpr double kVoteStep = 0.001;
/// A party with less of a region's vote than this does not stand there.
constexpr double kMinSliderShare = 0.001;
/// The preferences of a smaller party than this are too few to need a slider.
constexpr double kMinFlowSliderShare = 0.01;
constexpr double kMaxTacticalStrength = 4;
/// The expected vote is shown beside a poll average that differs from it by at least this.
constexpr double kMinDisplayedDrift = 0.01;

/// Draws a padlock toggle button. Returns whether it was pressed.
bool draw_lock_button(Ui& ui, const Box& box, const std::string& name, bool locked) {
  const Colour colour = locked || ui.get_pointer_in(box) ? ui.theme.foreground : ui.theme.faint;
  const Box body{box.centre().x - 7, box.centre().y - 3, 14, 11};
  const Box shackle{body.x + (locked ? 2.5F : 9), body.y - 7.5F, 9, 16};
  ui.surface.push_clip({box.x, box.y, box.width, body.y - box.y});
  ui.surface.stroke_rect(shackle, {colour, 1.75F}, 4.5F);
  ui.surface.pop_clip();
  ui.surface.fill_rounded_rect(body, colour, 2);
  const Key key = ui.make_key(name);
  ui.record_node(key, {.tag = "button",
                       .box = box,
                       .attributes = {{"aria-label", name}, {"aria-pressed", locked ? "true" : "false"}}});
  return ui.find_event(key, Action::press) != nullptr;
}

/// A party together with those that polls count within it.
struct VoteGroup {
  std::string id;
  std::string name;
  double share = 0;
  double seats = 0;
};

VoteGroup make_vote_group(const App& app, const msg::ForecastReply& forecast, const std::string& region,
                          const std::string& id) {
  const msg::PartyInfo& party = *app.find_party(id);
  const msg::PartyForecast& own = *find_party_forecast(forecast, id);
  VoteGroup group{id, party.polled_with.empty() ? party.name : party.polled_name, own.vote.mean,
                  own.seats.p50};
  for (const std::string& member : party.polled_with) {
    group.share += find_party_forecast(forecast, member)->vote.mean;
    group.seats += find_party_forecast(forecast, member)->seats.p50;
  }
  // Medians do not add up, so a bloc of just these parties shows its own.
  if (const msg::BlocInfo bloc = get_party_bloc(app, id); bloc.name == group.name)
    group.seats = find_party_forecast(forecast, bloc.id)->seats.p50;
  if (const auto found = forecast.regions.find(region); found != forecast.regions.end())
    group.share = get_party_value(found->second, id);
  return group;
}

/// The groups that divide the vote there in the unaltered forecast, the largest first.
std::vector<VoteGroup> get_vote_groups(const WhatIfContext& view, const std::string& region) {
  std::vector<VoteGroup> all;
  for (const msg::PartyInfo& party : view.app.get_election().parties) {
    const bool there = region.empty() ? party.polled : view.before.regions.contains(region);
    if (there && !is_withdrawn(view.scenario, "", party.id))
      all.push_back(make_vote_group(view.app, view.before, region, party.id));
  }
  std::vector<VoteGroup> groups;
  for (const std::size_t i :
       sort_indices_by(all.size(), [&](std::size_t index) { return -all[index].share; })) {
    if (all[i].share >= kMinSliderShare) groups.push_back(all[i]);
  }
  return groups;
}

/// Parses a percentage from 0 to 100 as a fraction.
std::optional<double> parse_typed_share(std::string_view text) {
  const auto number = parse_number(text);
  return number && number->value >= 0 && number->value <= 100 ? std::optional(number->value / 100)
                                                              : std::nullopt;
}

/// The text of the share field that has the focus, which is not reformatted while it is being typed.
struct TypedShare {
  Key field = 0;
  std::string party;
  std::string text;
};

/// Returns whether a valid share was typed.
bool draw_share_field(App& app, Ui& ui, const VoteGroup& party, double& share) {
  TypedShare& typed = app.get_view_state<TypedShare>();
  std::string text = typed.party == party.id ? typed.text : localise_percent(share);
  const FieldEdit edit = draw_text_field(ui, translate("Typed share for {party}", {{"party", party.name}}),
                                         text, {.kind = "decimal", .hides_label = true});
  if (!edit.changed) return false;
  typed = {ui.get_last_key(), party.id, text};
  const auto parsed = parse_typed_share(text);
  share = parsed.value_or(share);
  return parsed.has_value();
}

/// Returns the poll average of an unlocked `party`, scaled to the share that the national locks leave.
double get_rebalanced_polling(const msg::Scenario& scenario, const msg::PartyValues& polling,
                              const std::string& party) {
  double remaining = 1;
  double remaining_in_polls = 1;
  for (const msg::VoteSetting& vote : scenario.votes) {
    if (!vote.region.empty()) continue;
    remaining -= vote.share;
    remaining_in_polls -= get_party_value(polling, vote.party);
  }
  return remaining_in_polls > 0 ? get_party_value(polling, party) * remaining / remaining_in_polls : 0;
}

/// If `polling` is not null, the slider shows the party's poll average rather than its vote.
void draw_vote_slider(const WhatIfContext& view, const std::string& region, const VoteGroup& party,
                      std::size_t parties, const msg::PartyValues* polling) {
  constexpr float kFieldWidth = 76;
  const auto& [app, ui, scenario, now, before] = view;
  const auto locked = get_locked_share(scenario, region, party.id);
  const VoteGroup present = make_vote_group(app, now, region, party.id);
  double share = locked.value_or(polling != nullptr ? get_rebalanced_polling(scenario, *polling, party.id)
                                                    : present.share);
  std::string seats = region.empty() ? format_seat_count(app, present.seats) : "";
  if (polling != nullptr && std::abs(present.share - share) >= kMinDisplayedDrift)
    seats = concat("→ ", localise_percent(present.share, 0), " · ", seats);
  const SliderOptions options{
      .step = kVoteStep,
      .text = seats,
      .colour = app.get_colour(party.id),
      .mark = polling != nullptr ? get_party_value(*polling, party.id) : party.share,
      .accessible_text = concat(localise_percent(share), seats.empty() ? "" : " · ", seats)};
  const Box lock{ui.get_left() + ui.get_width() - kTouchTargetSize + 8, ui.get_y() + 6, kTouchTargetSize,
                 kTouchTargetSize};
  bool moved = false;
  ui.draw_with_max_width(lock.x - kFieldWidth - 14 - ui.get_left(),
                         [&] { moved = draw_slider(ui, party.name, share, options); });
  ui.draw_at({lock.x - kFieldWidth, lock.y}, kFieldWidth,
             [&] { moved = draw_share_field(app, ui, party, share) || moved; });
  const bool pressed =
      draw_lock_button(ui, lock, translate("Lock {party}", {{"party", party.name}}), locked.has_value());
  if (moved || (pressed && !locked)) {
    lock_share(scenario, {party.id, region, share}, parties);
  } else if (pressed) {
    unlock_share(scenario, region, party.id);
  }
}

/// Empty for the nation.
std::string draw_region_selector(App& app, Ui& ui) {
  Options ids = {""};
  Options names = {translate("Everywhere")};
  for (const msg::RegionInfo& region : app.get_election().regions) {
    ids.push_back(region.id);
    names.push_back(region.name);
  }
  int chosen = app.get_option("where", ids);
  if (ids.size() > 2 && draw_select(ui, translate("Where"), names, chosen))
    app.set_option("where", ids, chosen);
  return ids[chosen];
}

void draw_vote_sliders(const WhatIfContext& view) {
  Ui& ui = view.ui;
  std::string region;
  ui.draw_row([&] {
    int as_polls = static_cast<int>(view.scenario.votes_are_polls);
    if (draw_segments(ui, translate("The sliders mean"),
                      {translate("Exactly this vote"), translate("The polls say this")}, as_polls))
      view.scenario.votes_are_polls = as_polls == 1;
    region = draw_region_selector(view.app, ui);
  });
  TypedShare& typed = view.app.get_view_state<TypedShare>();
  if (typed.field != ui.input.focus) typed = {};
  const msg::PartyValues* polling = nullptr;
  if (view.scenario.votes_are_polls && region.empty()) {
    msg::HorizonsRequest request{view.app.get_setup()};
    request.setup.scenario = {};
    if (const auto horizons = request_reply(view.app, request)) polling = &horizons->polling;
  }
  const auto groups = get_vote_groups(view, region);
  for (const VoteGroup& group : groups) {
    if (view.app.find_party(group.id)->kind != "other")
      ui.draw_in_scope(group.id, [&] { draw_vote_slider(view, region, group, groups.size(), polling); });
  }
  if (!typed.text.empty() && !parse_typed_share(typed.text))
    draw_notice(ui, translate("Type a percentage from 0 to 100."), Severity::error);
  draw_note(ui, concat(translate("A party that you move stays locked, and the unlocked ones rebalance. Ticks "
                                 "mark the forecast."),
                       ' ',
                       view.scenario.votes_are_polls
                           ? translate("The shares are poll averages, and the polls may still be wrong. An "
                                       "arrow gives the vote that is then expected.")
                           : translate("A locked share is the result itself.")));
}

void draw_polling_error_selector(const WhatIfContext& view) {
  const auto& misses = view.app.get_election().misses;
  if (misses.empty()) return;
  Options names = {translate("as they may")};
  for (const std::string& miss : misses) names.push_back(translate("as in {election}", {{"election", miss}}));
  const auto found = std::ranges::find(misses, view.scenario.miss);
  int chosen = found == misses.end() ? 0 : 1 + static_cast<int>(found - misses.begin());
  if (draw_select(view.ui, translate("The polls miss"), names, chosen))
    view.scenario.miss = chosen == 0 ? "" : misses[chosen - 1];
}

void draw_tactical_slider(const WhatIfContext& view) {
  double strength = view.scenario.tactical.value_or(1);
  const std::string text = strength == 1 ? translate("as expected")
                           : strength == 0
                               ? translate("none")
                               : translate("{share} of expected", {{"share", localise_percent(strength, 0)}});
  if (draw_slider(view.ui, translate("Tactical voting"), strength,
                  {.high = kMaxTacticalStrength, .step = 0.05, .text = text, .mark = 1}))
    view.scenario.tactical = strength == 1 ? std::nullopt : std::optional(strength);
}

void draw_flow_sliders(const WhatIfContext& view) {
  const auto& [app, ui, scenario, now, before] = view;
  const auto& blocs = app.get_election().blocs;
  if (blocs.size() < 2) return;
  if (now.two_party && app.get_election().parties.size() > 2) {
    const double share = now.two_party->mean;
    draw_statistics(
        ui, std::array{Statistic{localise_percent(share),
                                 translate("<two_party_vote>Two-party vote</two_party_vote> for {party}",
                                           {{"party", app.get_party_noun(blocs[0].id)}}),
                                 app.get_colour(blocs[0].id)},
                       Statistic{localise_percent(1 - share),
                                 translate("<two_party_vote>Two-party vote</two_party_vote> for {party}",
                                           {{"party", app.get_party_noun(blocs[1].id)}}),
                                 app.get_colour(blocs[1].id)}});
  }
  for (const msg::PartyInfo& party : app.get_election().parties) {
    const auto expected = before.flows.find(party.id);
    const bool in_a_bloc = std::ranges::contains(blocs[0].parties, party.id) ||
                           std::ranges::contains(blocs[1].parties, party.id);
    if (expected == before.flows.end() || in_a_bloc ||
        find_party_forecast(before, party.id)->vote.mean < kMinFlowSliderShare)
      continue;
    double flow = scenario.flows.contains(party.id) ? scenario.flows[party.id] : expected->second;
    if (draw_slider(ui, translate("{party} preferences", {{"party", party.short_name}}), flow,
                    {.text = translate("{share} to {party}",
                                       {{"share", localise_percent(flow, 0)}, {"party", blocs[0].name}}),
                     .colour = app.get_colour(party.id),
                     .mark = expected->second}))
      scenario.flows[party.id] = flow;
  }
}

void draw_withdrawal_selector(const WhatIfContext& view) {
  std::vector<std::string> ids;
  for (const msg::PartyInfo& party : view.app.get_election().parties) {
    if (party.kind == "party" && !is_withdrawn(view.scenario, "", party.id)) ids.push_back(party.id);
  }
  int chosen = -1;
  if (ids.size() > 2 && draw_select(view.ui, translate("Stand a party down everywhere"),
                                    get_party_names(view.app, ids), chosen))
    set_withdrawn(view.scenario, {"", ids[chosen]}, true);
}

void draw_national_transfers(const WhatIfContext& view) {
  std::vector<std::string> recipients;
  for (const VoteGroup& group : get_vote_groups(view, "")) {
    if (group.share >= kMinFlowSliderShare) recipients.push_back(group.id);
  }
  for (const msg::SeatParty& withdrawal : view.scenario.withdrawn) {
    if (withdrawal.seat.empty()) draw_transfer_sliders(view, withdrawal.party, recipients);
  }
}

}  // namespace

void draw_transfer_sliders(const WhatIfContext& view, const std::string& party,
                           std::span<const std::string> recipients) {
  const auto& [app, ui, scenario, now, before] = view;
  const bool is_set = scenario.transfers && scenario.transfers->contains(party);
  const auto& transfers = is_set ? scenario.transfers : now.transfers;
  if (!transfers || !transfers->contains(party)) return;
  const msg::PartyValues split = transfers->at(party);
  draw_subheading(ui, translate("Where the voters of {party} go", {{"party", app.get_party_noun(party)}}));
  ui.draw_in_scope(concat("transfers ", party), [&] {
    for (const std::string& recipient : recipients) {
      double fraction = get_party_value(split, recipient);
      const SliderOptions options{.text = localise_percent(fraction, 0), .colour = app.get_colour(recipient)};
      if (recipient != party &&
          draw_slider(ui, translate("To {party}", {{"party", app.get_party_noun(recipient)}}), fraction,
                      options))
        set_transfer(scenario, party, split, recipient, fraction);
    }
  });
  double abstention = 1;
  for (const auto& [recipient, fraction] : split) abstention -= fraction;
  draw_note(ui,
            translate("That leaves {share} of them at home.", {{"share", localise_percent(abstention, 0)}}));
}

void draw_vote_controls(const WhatIfContext& view) {
  draw_vote_sliders(view);
  for (const std::string& warning : view.app.request_forecast().warnings)
    draw_notice(view.ui, warning, Severity::warning);
  view.ui.add_space(kGap);
  const msg::ElectionInfo& election = view.app.get_election();
  if ((election.parties.size() > 2 && !election.lists) || !election.misses.empty())
    draw_subheading(view.ui, translate("Other assumptions"));
  if (election.preferential) {
    draw_flow_sliders(view);
  } else if (election.parties.size() > 2 && !election.lists) {
    draw_tactical_slider(view);
  }
  view.ui.draw_row([&] {
    draw_polling_error_selector(view);
    if (!election.lists) draw_withdrawal_selector(view);
  });
  draw_national_transfers(view);
  view.ui.add_space(2 * kGap);
}

}  // namespace hustings::ui
