#pragma once

// Scenario edits that keep its members consistent.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "messages/scenario.hpp"

namespace hustings::ui {

/// Returns the locked share of `party` in `region`, or nationally if `region` is empty.
std::optional<double> get_locked_share(const msg::Scenario& scenario, std::string_view region,
                                       std::string_view party);
/// Locks a share in a region with `party_count` parties. Other locks are scaled down if the total exceeds 1,
/// and the oldest is removed if every party would be locked.
void lock_share(msg::Scenario& scenario, const msg::VoteSetting& setting, std::size_t party_count);
void unlock_share(msg::Scenario& scenario, std::string_view region, std::string_view party);

/// Returns an empty string if `seat` is not pinned.
std::string get_pinned_party(const msg::Scenario& scenario, std::string_view seat);
/// An empty `party` removes the pin.
void set_pin(msg::Scenario& scenario, const std::string& seat, const std::string& party);
/// Advances the pin to the next party in `order`, and removes it after the last.
void cycle_pin(msg::Scenario& scenario, const std::string& seat, std::span<const std::string> order);

double get_adjustment(const msg::Scenario& scenario, std::string_view seat, std::string_view party);
/// A change of zero removes the adjustment.
void set_adjustment(msg::Scenario& scenario, const msg::SeatAdjustment& change);

/// An empty seat means everywhere.
bool is_withdrawn(const msg::Scenario& scenario, std::string_view seat, std::string_view party);
/// Withdrawing also removes the party's pins and adjustments there, and its locks if the seat is empty.
void set_withdrawn(msg::Scenario& scenario, const msg::SeatParty& withdrawal, bool enabled);

/// Sets the fraction of the withdrawn `party`'s vote that `recipient` receives. The other fractions start as
/// `current_split`, and are scaled down if the total would exceed 1.
void set_transfer(msg::Scenario& scenario, const std::string& party, msg::PartyValues current_split,
                  const std::string& recipient, double fraction);
/// Restores the model's split for `party`.
void remove_transfers(msg::Scenario& scenario, const std::string& party);

/// Adds results, each replacing any earlier result or pin for its seat, and ends a replay.
void add_results(msg::Scenario& scenario, std::span<const msg::DeclaredSeat> results);

}  // namespace hustings::ui
