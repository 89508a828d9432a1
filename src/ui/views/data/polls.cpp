// Adding, changing and removing single polls.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/text.hpp"
#include "ui/views/data/import_controller.hpp"
#include "ui/views/polls/figures.hpp"
#include "ui/widgets/table.hpp"
#include "ui/widgets/widgets.hpp"

namespace hustings::ui::data {
namespace {

struct PollForm {
  std::string pollster;
  std::string start;
  std::string end;
  std::string sample;
  std::string two_party;
  std::map<std::string, std::string> shares;
  std::optional<msg::PollSummary> replaces;
  std::string error;
};

/// Empty for a blank field or a faulty one. `marks` are dropped; any comma that is left is decimal.
std::optional<double> parse_form_number(PollForm& form, std::string text, std::string_view marks,
                                        std::string_view what, double most) {
  std::erase_if(text, [&](char letter) { return marks.contains(letter); });
  if (text.empty()) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end == '\0' && value >= 0 && value <= most) return value;
  form.error = translate("{field} must be a number from 0 to {maximum}.",
                         {{"field", what}, {"maximum", localise_integer(std::llround(most))}});
  return std::nullopt;
}

/// Sets the form's error if it does not hold a poll.
msg::PollSummary read_form(PollForm& form, const msg::DraftReply& reply, Date election_day) {
  const auto end = Date::from_iso(form.end);
  form.error.clear();
  msg::PollSummary poll{.pollster = form.pollster.empty() ? "Unnamed" : form.pollster,
                        .end = end.value_or(election_day)};
  poll.start = Date::from_iso(form.start).value_or(poll.end);
  poll.sample =
      static_cast<int>(parse_form_number(form, form.sample, " ,.", translate("The sample"), 1e8).value_or(0));
  if (const auto share = parse_form_number(form, form.two_party, " %", translate("The two-party vote"), 100))
    poll.two_party = *share / 100;
  double sum = 0;
  for (const msg::PartyInfo& party : reply.parties) {
    const auto share = parse_form_number(form, form.shares[party.id], " %",
                                         translate("{party}’s share", {{"party", party.name}}), 100);
    if (share) sum += poll.shares[party.id] = *share / 100;
  }
  if (!form.error.empty()) return poll;
  if (sum > 1.05)
    form.error = translate("The shares add up to {total}.", {{"total", localise_percent(sum, 0)}});
  if (sum < 0.05 && !poll.two_party) form.error = translate("Give the parties’ shares, as percentages.");
  if (poll.start > poll.end) form.error = translate("The fieldwork cannot end before it starts.");
  if (poll.end > election_day)
    form.error =
        translate("The fieldwork must end by election day, {date}.", {{"date", localise_date(election_day)}});
  if (!end) form.error = translate("Give the day on which the fieldwork ended.");
  return poll;
}

std::string format_form_share(double share) {
  std::string text = format_fixed(100 * share, 2);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

bool has_same_figures(const msg::PollSummary& a, const msg::PollSummary& b) {
  const auto list_figures = [](const msg::PollSummary& poll) {
    std::string text =
        concat(poll.start.days, ' ', poll.end.days, ' ', format_form_share(poll.two_party.value_or(0)));
    for (const auto& [party, share] : poll.shares) text += concat(' ', party, ' ', format_form_share(share));
    return text;
  };
  return list_figures(a) == list_figures(b);
}

void remove_poll(ImportState& state, const msg::PollSummary& poll) {
  const auto is_same_poll = [&](const msg::PollSummary& typed) {
    return typed.pollster.contains(poll.pollster) && has_same_figures(typed, poll);
  };
  if (std::erase_if(state.typed, is_same_poll) == 0) state.without_polls.push_back(poll.key);
}

/// The parties that recent polls report, or with no polls all that could be polled.
std::vector<const msg::PartyInfo*> get_reported_parties(const msg::DraftReply& reply) {
  std::vector<const msg::PartyInfo*> parties;
  for (const msg::PartyInfo& party : reply.parties) {
    const auto reports_party = [&](const msg::PollSummary& poll) { return poll.shares.contains(party.id); };
    if (reply.polls.empty() ? party.polled : std::ranges::any_of(reply.polls, reports_party))
      parties.push_back(&party);
  }
  return parties;
}

void draw_poll_form(App& app, Ui& ui, ImportController& controller, PollForm& form) {
  const float half = std::min(170.0F, (ui.get_width() - kGap) / 2 - 1);
  const float third = std::min(104.0F, (ui.get_width() - 2 * kGap) / 3 - 1);
  bool submitted = false;
  const auto draw_poll_input = [&](const std::string& title, std::string& text, std::string_view kind,
                                   float width) {
    submitted = draw_text_field(ui, title, text, {.kind = kind, .width = width}).submitted || submitted;
  };
  draw_figure_title(ui, form.replaces ? translate("Change this poll") : translate("Add a poll"));
  ui.draw_row([&] {
    draw_poll_input(translate("Pollster"), form.pollster, "text", half);
    draw_poll_input(translate("Sample"), form.sample, "decimal", half);
  });
  ui.draw_row([&] {
    draw_poll_input(translate("Fieldwork began"), form.start, "date", half);
    draw_poll_input(translate("Fieldwork ended"), form.end, "date", half);
  });
  ui.draw_row([&] {
    if (app.get_election().preferential)
      draw_poll_input(translate("{bloc} two-party %", {{"bloc", app.get_election().blocs[0].name}}),
                      form.two_party, "decimal", half);
    for (const msg::PartyInfo* party : get_reported_parties(*controller.reply))
      draw_poll_input(party->polled_name + " %", form.shares[party->id], "decimal", third);
  });
  if (!form.error.empty()) draw_notice(ui, form.error, Severity::error);
  ui.draw_row([&] {
    submitted = draw_button(ui, form.replaces ? translate("Save the change") : translate("Add the poll"),
                            {.emphasis = Emphasis::primary, .id = "submit"}) ||
                submitted;
    if (form.replaces && draw_button(ui, translate("Remove this poll"))) {
      remove_poll(controller.import_state, *form.replaces);
      controller.mark_changed();
      form = {};
    }
    if (form.replaces && draw_button(ui, translate("Cancel"), {.emphasis = Emphasis::quiet})) form = {};
  });
  if (!submitted) return;
  ui.requests.needs_relayout = true;
  msg::PollSummary poll = read_form(form, *controller.reply, app.get_election().date);
  if (!form.error.empty()) return;
  const auto& old = form.replaces;
  if (!old || old->pollster != poll.pollster || old->sample != poll.sample || !has_same_figures(*old, poll)) {
    if (old) remove_poll(controller.import_state, *old);
    controller.import_state.typed.push_back(std::move(poll));
    controller.mark_changed();
  }
  form = {};
}

void draw_latest_polls(const App& app, Ui& ui, ImportController& controller, PollForm& form) {
  const std::vector<msg::PollSummary>& polls = controller.reply->polls;
  draw_figure_title(ui, polls.empty() ? translate("There are no national polls yet")
                                      : translate("The latest polls: pick one to change or remove it"));
  const std::vector<const msg::PartyInfo*> parties = get_reported_parties(*controller.reply);
  const bool two_party =
      std::ranges::any_of(polls, [](const msg::PollSummary& poll) { return poll.two_party.has_value(); });
  Table list{{{translate("Pollster"), Align::left}, {translate("Ended"), Align::left}}};
  if (two_party) list.columns.push_back({polls::format_two_party_label(app)});
  for (const msg::PartyInfo* party : parties) list.columns.push_back({party->polled_name});
  TableOptions options{.page_size = 6, .selectable = true, .exportable = false};
  for (const msg::PollSummary& poll : polls) {
    if (form.replaces && form.replaces->key == poll.key) options.highlight = list.rows.size();
    list.rows.push_back({poll.pollster, make_date_cell(poll.end)});
    if (two_party)
      list.rows.back().emplace_back(poll.two_party ? localise_number(100 * *poll.two_party, 1) : "–");
    for (const msg::PartyInfo* party : parties)
      list.rows.back().emplace_back(
          poll.shares.contains(party->id) ? format_fixed(100 * poll.shares.at(party->id), 0) : "–");
  }
  if (const auto picked =
          polls.empty() ? std::nullopt : draw_table(ui, translate("Latest polls"), list, options)) {
    const msg::PollSummary& poll = polls[*picked];
    form = {poll.pollster,
            poll.start.to_iso(),
            poll.end.to_iso(),
            poll.sample > 0 ? concat(poll.sample) : "",
            poll.two_party ? format_form_share(*poll.two_party) : "",
            {},
            poll};
    for (const auto& [party, share] : poll.shares) form.shares[party] = format_form_share(share);
    ui.requests.needs_relayout = true;
  }
  if (controller.import_state.without_polls.empty()) return;
  if (draw_button(ui,
                  translate("Restore {count, plural, one {# removed poll} other {# removed polls}}",
                            {{"count", controller.import_state.without_polls.size()}}),
                  {.emphasis = Emphasis::quiet})) {
    controller.import_state.without_polls.clear();
    controller.mark_changed();
  }
}

}  // namespace

void draw_poll_entry(App& app, Ui& ui, ImportController& controller) {
  auto& form = app.get_view_state<PollForm>();
  ui.draw_columns([&] { draw_poll_form(app, ui, controller, form); },
                  [&] { draw_latest_polls(app, ui, controller, form); }, 0.42F);
}

}  // namespace hustings::ui::data
