#include "ui/views/what_if/changes.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/text.hpp"
#include "ui/views/what_if/edits.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui {
namespace {

std::string get_district_name(const App& app, const std::string& id) {
  const auto index = app.find_district_index(id);
  return index ? app.get_election().seats[*index].name : id;
}

std::string format_vote_setting(const App& app, const msg::VoteSetting& vote) {
  const msg::PartyInfo* info = app.find_party(vote.party);
  const std::string& party = info == nullptr ? vote.party : info->polled_name;
  const std::string share = localise_percent(vote.share);
  const bool is_polling = app.state.setup.scenario.votes_are_polls;
  if (vote.region.empty())
    return is_polling ? translate("{party} polling {share}", {{"party", party}, {"share", share}})
                      : translate("{party} on {share}", {{"party", party}, {"share", share}});
  const auto& regions = app.get_election().regions;
  const auto found = std::ranges::find(regions, vote.region, &msg::RegionInfo::id);
  const std::string& region = found == regions.end() ? vote.region : found->name;
  return is_polling ? translate("{party} polling {share} in {region}",
                                {{"party", party}, {"share", share}, {"region", region}})
                    : translate("{party} on {share} in {region}",
                                {{"party", party}, {"share", share}, {"region", region}});
}

/// Appends one change for each item of the container `member`.
template <class Items, class Format>
void append_item_changes(std::vector<ScenarioChange>& changes, const msg::Scenario& scenario,
                         Items msg::Scenario::* member, const Format& format_item) {
  std::ptrdiff_t index = 0;
  for (const auto& item : scenario.*member) {
    changes.push_back({format_item(item), [member, index](msg::Scenario& target) {
                         (target.*member).erase(std::next((target.*member).begin(), index));
                       }});
    ++index;
  }
}

/// As append_item_changes(), for a member that is absent rather than empty.
template <class Item, class Format>
void append_optional_item_changes(std::vector<ScenarioChange>& changes, const msg::Scenario& scenario,
                                  std::optional<std::vector<Item>> msg::Scenario::* member,
                                  const Format& format_item) {
  if (!(scenario.*member)) return;
  std::ptrdiff_t index = 0;
  for (const Item& item : *(scenario.*member)) {
    changes.push_back({format_item(item), [member, index](msg::Scenario& target) {
                         auto& items = target.*member;
                         items->erase(items->begin() + index);
                         if (items->empty()) items.reset();
                       }});
    ++index;
  }
}

std::string format_system_change(const App& app, const msg::SystemChange& change) {
  std::vector<std::string> parts;
  if (change.by || !app.get_election().lists)
    parts.push_back(format_list_area(app, change.by.value_or(msg::AreaKind::region)));
  if (change.method || !app.get_election().lists)
    parts.push_back(format_list_method(change.method.value_or(msg::ListMethod::dhondt)));
  if (change.first_divisor)
    parts.push_back(
        translate("first divisor {divisor}", {{"divisor", localise_number(*change.first_divisor, 2)}}));
  if (change.national_threshold)
    parts.push_back(
        translate("national threshold {share}", {{"share", localise_threshold(*change.national_threshold)}}));
  if (change.district_threshold)
    parts.push_back(
        translate("local threshold {share}", {{"share", localise_threshold(*change.district_threshold)}}));
  std::string text;
  for (const std::string& part : parts) text += concat(text.empty() ? "" : ", ", part);
  return capitalise_sentence(text);
}

std::string format_seat_count_pin(const App& app, const msg::SeatCountPin& pin) {
  std::string parties;
  for (const std::string& id : pin.parties)
    parties += concat(parties.empty() ? "" : " + ", get_pin_subject_name(app, id));
  const std::string label =
      pin.seat.empty() ? parties : concat(get_district_name(app, pin.seat), ", ", parties);
  return concat(label, ": ",
                pin.at_most ? translate("{low} to {high}", {{"low", pin.at_least}, {"high", *pin.at_most}})
                            : translate("at least {count, number}", {{"count", pin.at_least}}));
}

}  // namespace

std::string format_list_method(msg::ListMethod method) {
  static constexpr std::array kNames = {Message{"D’Hondt"}, Message{"Sainte-Laguë"}, Message{"Hare quota"},
                                        Message{"Droop quota"}};
  return translate(kNames.at(static_cast<std::size_t>(method)));
}

std::string format_list_area(const App& app, msg::AreaKind kind) {
  if (kind == msg::AreaKind::nation) return translate("National lists");
  if (kind == msg::AreaKind::region) return translate("Lists in each region");
  return translate("Lists in each {district}", {{"district", app.get_term(ElectoralTerm::district)}});
}

std::string format_joint_list(const App& app, const msg::JointList& parties) {
  std::string text;
  for (const std::string& party : parties)
    text += concat(text.empty() ? "" : " + ", app.get_short_name(party));
  return text;
}

std::string get_pin_subject_name(const App& app, const std::string& id) {
  const auto& coalitions = app.get_election().coalitions;
  const auto coalition = std::ranges::find(coalitions, id, &msg::BlocInfo::id);
  return coalition == coalitions.end() ? app.get_short_name(id) : coalition->name;
}

void remove_system_change(msg::Scenario& scenario, bool has_own_lists) {
  scenario.system.reset();
  if (has_own_lists) return;
  scenario.joint_lists.reset();
  scenario.seat_pins.reset();
}

std::vector<ScenarioChange> list_scenario_changes(const App& app) {
  const msg::Scenario& scenario = app.state.setup.scenario;
  std::vector<ScenarioChange> changes;
  append_item_changes(changes, scenario, &msg::Scenario::votes,
                      [&](const msg::VoteSetting& vote) { return format_vote_setting(app, vote); });
  if (!scenario.miss.empty())
    changes.push_back({translate("Polls miss as in {election}", {{"election", scenario.miss}}),
                       [](msg::Scenario& target) { target.miss.clear(); }});
  if (scenario.tactical)
    changes.push_back(
        {translate("Tactical voting at {share}", {{"share", localise_percent(*scenario.tactical, 0)}}),
         [](msg::Scenario& target) { target.tactical.reset(); }});
  append_item_changes(changes, scenario, &msg::Scenario::flows, [&](const auto& flow) {
    return translate("{party} preferences at {share}", {{"party", app.get_short_name(flow.first)},
                                                        {"share", localise_percent(flow.second, 0)}});
  });
  for (const msg::SeatParty& withdrawal : scenario.withdrawn) {
    const std::string party = app.get_short_name(withdrawal.party);
    changes.push_back(
        {withdrawal.seat.empty()
             ? translate("No {party} anywhere", {{"party", party}})
             : translate("No {party} in {district}",
                         {{"party", party}, {"district", get_district_name(app, withdrawal.seat)}}),
         [withdrawal](msg::Scenario& target) { set_withdrawn(target, withdrawal, false); }});
  }
  for (const auto& [party, split] : scenario.transfers.value_or(msg::VoteTransfers{})) {
    std::vector<std::string> parts;
    for (const auto& [recipient, fraction] : split) {
      if (fraction >= 0.005)
        parts.push_back(translate("{share} to {party}", {{"share", localise_percent(fraction, 0)},
                                                         {"party", app.get_short_name(recipient)}}));
    }
    changes.push_back(
        {parts.empty() ? translate("{party} voters stay at home", {{"party", app.get_short_name(party)}})
                       : translate("{party} voters go {list}",
                                   {{"party", app.get_short_name(party)}, {"list", localise_list(parts)}}),
         [party](msg::Scenario& target) { remove_transfers(target, party); }});
  }
  append_item_changes(changes, scenario, &msg::Scenario::adjustments,
                      [&](const msg::SeatAdjustment& adjustment) {
                        return translate("{party} {change} in {district}",
                                         {{"party", app.get_short_name(adjustment.party)},
                                          {"change", localise_signed(100 * adjustment.change, 1)},
                                          {"district", get_district_name(app, adjustment.seat)}});
                      });
  append_item_changes(changes, scenario, &msg::Scenario::pins, [&](const msg::SeatParty& pin) {
    return concat(get_district_name(app, pin.seat), ": ", app.get_short_name(pin.party));
  });
  if (scenario.system)
    changes.push_back({format_system_change(app, *scenario.system),
                       [has_own_lists = app.get_election().lists.has_value()](msg::Scenario& target) {
                         remove_system_change(target, has_own_lists);
                       }});
  append_optional_item_changes(
      changes, scenario, &msg::Scenario::joint_lists, [&](const msg::JointList& list) {
        return translate("Joint list: {parties}", {{"parties", format_joint_list(app, list)}});
      });
  append_optional_item_changes(changes, scenario, &msg::Scenario::seat_pins,
                               [&](const msg::SeatCountPin& pin) { return format_seat_count_pin(app, pin); });
  return changes;
}

}  // namespace hustings::ui
