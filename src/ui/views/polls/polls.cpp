#include <algorithm>
#include <utility>

#include "base/sort_indices.hpp"
#include "ui/app/request.hpp"
#include "ui/views/polls/figures.hpp"

namespace hustings::ui {
namespace polls {

std::vector<std::string> get_leading_polled_parties(const App& app, const msg::PollsReply& reply,
                                                    std::size_t max_count) {
  const std::vector<msg::ShareBand>& trend = reply.trend;
  std::vector<std::string> ids;
  for (const std::size_t i : sort_indices_by(trend.size(), [&](std::size_t at) {
         return trend[at].mean.empty() ? 0 : -trend[at].mean.back();
       })) {
    const msg::PartyInfo* party = app.find_party(trend[i].party);
    if (ids.size() < max_count && (party == nullptr || party->kind == "party")) ids.push_back(trend[i].party);
  }
  return ids;
}

std::string get_polled_name(const App& app, const msg::PollsReply& reply, const std::string& party) {
  const auto joint = reply.joint.find(party);
  return joint == reply.joint.end() ? app.get_name(party) : joint->second.name;
}

std::string get_polled_short_name(const App& app, const msg::PollsReply& reply, const std::string& party) {
  return reply.joint.contains(party) ? get_polled_name(app, reply, party) : app.get_short_name(party);
}

Noun get_polled_noun(const App& app, const msg::PollsReply& reply, const std::string& party) {
  const auto joint = reply.joint.find(party);
  return joint == reply.joint.end() ? app.get_party_noun(party)
                                    : Noun{joint->second.noun, joint->second.forms};
}

std::string format_two_party_label(const App& app) {
  const auto& blocs = app.get_election().blocs;
  return blocs.empty() ? translate("Two-party")
                       : translate("{bloc} two-party", {{"bloc", blocs.front().name}});
}

std::string format_poll_name(const msg::PollPoint& poll) {
  return concat(poll.pollster.empty() ? translate("Unnamed") : poll.pollster, ", ",
                localise_date(poll.end, DateStyle::short_full));
}

Table make_polls_table(const App& app, const msg::PollsReply& reply, std::size_t max_count) {
  const std::vector<std::string> parties =
      get_leading_polled_parties(app, reply, max_count < reply.polls.size() ? 5 : reply.trend.size());
  const bool two_party =
      std::ranges::any_of(reply.polls, [](const msg::PollPoint& poll) { return poll.two_party.has_value(); });
  Table table{{{translate("Pollster"), Align::left},
               {translate("Ended"), Align::left},
               {translate("Sample"), Align::right, 1}}};
  if (two_party) table.columns.push_back({format_two_party_label(app)});
  for (const std::string& party : parties)
    table.columns.push_back({get_polled_short_name(app, reply, party)});
  for (auto poll = reply.polls.rbegin(); poll != reply.polls.rend() && table.rows.size() < max_count;
       ++poll) {
    auto& row = table.rows.emplace_back();
    row = {poll->pollster, make_date_cell(poll->end), make_integer_cell(poll->sample)};
    if (two_party) row.push_back(make_percent_cell(poll->two_party));
    for (const std::string& party : parties) {
      const auto share = poll->shares.find(party);
      row.push_back(
          make_percent_cell(share == poll->shares.end() ? std::nullopt : std::optional(share->second), 0));
    }
  }
  return table;
}

namespace {

constexpr std::size_t kMaxListedPolls = 40;

/// Returns the index of the poll in the link, or else the latest.
std::size_t get_selected_poll_index(App& app, const msg::PollsReply& reply) {
  const std::string& number = app.state.options["poll"];
  for (std::size_t index = 0; index < reply.polls.size() && !number.empty(); ++index) {
    if (concat(reply.polls[index].index) == number) return index;
  }
  return reply.polls.size() - 1;
}

void draw_poll_summary(Ui& ui, const msg::PollsReply& reply) {
  std::string text = translate("From {count, plural, one {# poll} other {# polls}} up to {date}.",
                               {{"count", reply.polls.size()}, {"date", localise_date(reply.as_of)}});
  if (reply.fundamentals_weight >= 0.005)
    text += ' ' +
            translate(
                "The <fundamentals>fundamentals</fundamentals> carry {weight} of the weight in the forecast.",
                {{"weight", localise_percent(reply.fundamentals_weight, 0)}});
  if (reply.herding < 0.9)
    text +=
        ' ' +
        translate(
            "Recent polls vary less than chance would make them, which suggests <herding>herding</herding>.");
  draw_standfirst(ui, text);
}

}  // namespace
}  // namespace polls

void draw_polls_view(App& app, Ui& ui) {
  using namespace polls;
  const auto reply = request_reply(app, msg::PollsRequest{app.get_setup()});
  if (!check_response(ui, reply, 600)) return;
  draw_headline(ui, reply->finding);
  draw_poll_summary(ui, *reply);
  const std::size_t chosen = get_selected_poll_index(app, *reply);
  std::optional<std::size_t> selected = draw_trend(app, ui, reply, chosen);
  if (!reply->polls.empty()) {
    if (std::exchange(app.get_view_state<PollSelection>().needs_scroll, false)) ui.scroll_to_next_widget();
    draw_poll(app, ui, *reply, reply->polls[chosen]);
    const std::size_t last = reply->polls.size() - 1;
    ui.draw_columns(
        [&] { draw_house_effects(app, ui, *reply); },
        [&] {
          draw_figure(
              ui,
              {.id = "latest-polls",
               .title = translate("The latest polls"),
               .subtitle = translate("Shares of decided voters. Choose a poll to see how surprising it was"),
               .source = app.get_source_name(),
               .data = [&] { return make_polls_table(app, *reply, reply->polls.size()); },
               .after =
                   [&] {
                     const TableOptions options{
                         .page_size = 8, .selectable = true, .exportable = false, .highlight = last - chosen};
                     if (const auto row =
                             draw_table(ui, translate("Latest polls"),
                                        make_polls_table(app, *reply, kMaxListedPolls), options)) {
                       selected = last - *row;
                       app.get_view_state<PollSelection>().needs_scroll = true;
                     }
                   }});
        });
  }
  if (selected) app.state.options["poll"] = concat(reply->polls[*selected].index);
  draw_campaign_curves(app, ui, *reply);
}

}  // namespace hustings::ui
