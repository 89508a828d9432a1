#pragma once

// The Polls view's figures.

#include "messages/polls.hpp"
#include "ui/app/app.hpp"
#include "ui/charts/plot.hpp"

namespace hustings::ui::polls {

struct PollSelection {
  bool needs_scroll =
      false;  ///< a poll was just selected by pointer or from the list, so its analysis is scrolled to
};

/// `chosen` is an index of the reply's polls. Returns the index of the poll that the reader selected.
std::optional<std::size_t> draw_trend(App& app, Ui& ui, const Response<msg::PollsReply>& reply,
                                      std::size_t chosen);
/// How surprising one poll was, and what it did to the forecast.
void draw_poll(App& app, Ui& ui, const msg::PollsReply& polls, const msg::PollPoint& poll);
void draw_house_effects(App& app, Ui& ui, const msg::PollsReply& reply);
void draw_campaign_curves(App& app, Ui& ui, const msg::PollsReply& reply);

// A polled party's names, which are joint ones if the polls report several parties as one.
std::string get_polled_name(const App& app, const msg::PollsReply& reply, const std::string& party);
std::string get_polled_short_name(const App& app, const msg::PollsReply& reply, const std::string& party);
Noun get_polled_noun(const App& app, const msg::PollsReply& reply, const std::string& party);
/// Returns a label that names the bloc whose share the two-party vote is.
std::string format_two_party_label(const App& app);

/// The ids of the parties with the highest trend today, the highest first.
std::vector<std::string> get_leading_polled_parties(const App& app, const msg::PollsReply& reply,
                                                    std::size_t max_count);
/// Polls by row, the latest first.
Table make_polls_table(const App& app, const msg::PollsReply& reply, std::size_t max_count);
/// "Acme, 4 Jul 2024"
std::string format_poll_name(const msg::PollPoint& poll);

}  // namespace hustings::ui::polls
