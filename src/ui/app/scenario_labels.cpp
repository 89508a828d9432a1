#include "ui/app/scenario_labels.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace hustings::ui {
namespace {

template <class Item>
void convert_label(const std::vector<Item>& items, std::string& label) {
  if (label.empty() || std::ranges::contains(items, label, &Item::id)) return;
  const auto matches_label = [&](const Item& item) {
    if constexpr (requires { item.short_name; }) {
      if (are_equal_ignoring_case(item.short_name, label)) return true;
    }
    return are_equal_ignoring_case(item.id, label) || are_equal_ignoring_case(item.name, label);
  };
  if (std::ranges::count_if(items, matches_label) == 1)
    label = std::ranges::find_if(items, matches_label)->id;
}

/// Leaves `values` unchanged if two keys mean one party.
template <class Value>
void convert_party_keys(const msg::ElectionInfo& election, std::map<std::string, Value>& values) {
  std::map<std::string, Value> converted;
  for (const auto& [label, value] : values) {
    std::string id = label;
    convert_label(election.parties, id);
    converted[id] = value;
  }
  if (converted.size() == values.size()) values = std::move(converted);
}

}  // namespace

bool are_equal_ignoring_case(std::string_view first, std::string_view second) {
  const auto to_lower = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::equal(first, second, {}, to_lower, to_lower);
}

void convert_labels_to_ids(const msg::ElectionInfo& election, msg::Scenario& scenario) {
  const auto convert_seats_and_parties = [&](auto& items) {
    for (auto& item : items) {
      convert_label(election.seats, item.seat);
      convert_label(election.parties, item.party);
    }
  };
  convert_seats_and_parties(scenario.pins);
  convert_seats_and_parties(scenario.withdrawn);
  convert_seats_and_parties(scenario.adjustments);
  for (msg::VoteSetting& vote : scenario.votes) {
    convert_label(election.parties, vote.party);
    convert_label(election.regions, vote.region);
  }
  convert_party_keys(election, scenario.flows);
  for (msg::DeclaredSeat& result : scenario.declared) {
    if (result.list_ballot.value_or(false)) {
      convert_label(election.regions, result.seat);
    } else {
      convert_label(election.seats, result.seat);
    }
    convert_label(election.parties, result.winner);
    convert_party_keys(election, result.votes);
    if (result.final_pair) convert_party_keys(election, *result.final_pair);
  }
  if (!scenario.transfers) return;
  convert_party_keys(election, *scenario.transfers);
  for (auto& [party, split] : *scenario.transfers) convert_party_keys(election, split);
}

}  // namespace hustings::ui
