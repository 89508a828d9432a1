#include "ui/app/forecast_context.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "ui/views/what_if/changes.hpp"

namespace hustings::ui {
namespace {

constexpr std::size_t kMaxDescribedChanges = 8;

std::string join_nonempty(std::span<const std::string> items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (!item.empty()) text += concat(text.empty() ? "" : separator, item);
  }
  return text;
}

std::string format_kind_label(const App& app, Date as_of) {
  const std::string date = localise_date(as_of);
  if (app.has_what_if()) return translate("What-if scenario as of {date}", {{"date", date}});
  if (!app.live_results.empty())
    return translate("Live projection from the forecast of {date}", {{"date", date}});
  if (app.has_results()) return translate("Projection from the forecast of {date}", {{"date", date}});
  return app.is_hindcast() ? translate("Hindcast as of {date}", {{"date", date}})
                           : translate("Forecast as of {date}", {{"date", date}});
}

std::string format_election_day_label(const App& app) {
  const msg::ElectionInfo& election = app.get_election();
  const std::optional<Date>& moved_day = app.state.setup.election_day;
  if (app.is_held_now()) return translate("If it were held now");
  if (moved_day || election.date_assumed)
    return translate("Assuming a vote on {date}",
                     {{"date", localise_date(moved_day.value_or(election.date))}});
  return election.result_seats.empty()
             ? translate("Election on {date}", {{"date", localise_date(election.date)}})
             : "";
}

std::string format_model_label(const msg::Setup& setup) {
  if (setup.model == msg::ModelName::basic) return translate("Basic model");
  return setup.blend ? translate("Blended model") : translate("Full model");
}

std::string format_what_if_sentence(const App& app) {
  if (!app.has_what_if()) return "";
  std::vector<std::string> labels;
  for (const ScenarioChange& change : list_scenario_changes(app)) labels.push_back(change.label);
  if (labels.size() > kMaxDescribedChanges) {
    const std::size_t omitted_count = labels.size() - kMaxDescribedChanges + 1;
    labels.resize(kMaxDescribedChanges);
    labels.back() =
        translate("{count, plural, one {# more change} other {# more changes}}", {{"count", omitted_count}});
  }
  const std::string changes = join_nonempty(labels, "; ");
  return translate("This is a what-if scenario, not the forecast: {changes}.", {{"changes", changes}});
}

std::string format_results_sentence(const App& app) {
  const msg::Scenario& scenario = app.state.setup.scenario;
  if (app.live_results.empty() && scenario.replay.value_or(0) > 0)
    return translate(
        "This replays election night after {count, plural, one {# declaration} other {# declarations}}.",
        {{"count", *scenario.replay}});
  if (scenario.declared.empty()) return "";
  return translate(
      "This includes results entered for {count, plural, one {# {district}} other {# {district_plural}}}.",
      {{"count", scenario.declared.size()}, {"district", app.get_district_term()}});
}

std::string format_live_sentence(const App& app) {
  if (app.live_results.empty()) return "";
  return translate(
      "This includes live results from {count, plural, one {# {district}} other {# {district_plural}}}.",
      {{"count", app.live_results.size()}, {"district", app.get_district_term()}});
}

/// Draws a notice for each setting that differs from the default and has no control in `view`. Returns
/// whether the reader asked for the defaults.
bool draw_setup_notice(App& app, Ui& ui, const View& view) {
  const msg::Setup& setup = app.state.setup;
  const bool is_embedded = !app.state.embed.empty();
  std::vector<std::string> sentences;
  if (is_embedded || view.id != "what-if")
    sentences = {format_what_if_sentence(app), format_results_sentence(app)};
  if (setup.model == msg::ModelName::basic) {
    sentences.emplace_back(translate("These figures come from the Basic model, not the full one."));
  } else if (setup.blend) {
    sentences.emplace_back(
        translate("These figures are blended with any other forecasts published by then."));
  }
  if (setup.without_poll) sentences.emplace_back(translate("One poll is left out."));
  if (setup.as_of && !is_embedded && view.id != "forecast")
    sentences.push_back(
        translate("This uses only what was known on {date}.", {{"date", localise_date(*setup.as_of)}}));
  const std::string text = join_nonempty(sentences, " ");
  if (text.empty()) return false;
  draw_notice(ui, text, app.has_what_if() ? Severity::warning : Severity::plain);
  if (is_embedded) return false;
  ui.add_space(-kGap);
  return draw_button(ui, translate("Back to the ordinary forecast"), {.emphasis = Emphasis::quiet});
}

/// If the latest forecast request failed, returns the scenario of the reply that stays on the page.
std::optional<msg::Scenario> find_superseded_scenario(App& app) {
  struct ScenarioHistory {
    msg::Scenario requested;  ///< in the previous layout pass
    msg::Scenario answered;
  };
  auto& history = app.get_view_state<ScenarioHistory>();
  const RequestSlot& slot = app.client.get_slot("forecast");
  if (!slot.is_pending() && slot.error.empty()) history.answered = history.requested;
  history.requested = app.state.setup.scenario;
  return slot.error.empty() || slot.value == nullptr ? std::nullopt : std::optional(history.answered);
}

}  // namespace

void draw_forecast_context(App& app, Ui& ui, const View& view) {
  const msg::ElectionInfo& election = app.get_election();
  msg::Setup& setup = app.state.setup;
  // The labels describe the figures on the page, even if the link has a scenario that the engine rejected.
  std::optional<msg::Scenario> superseded = find_superseded_scenario(app);
  if (superseded) std::swap(*superseded, setup.scenario);
  const Date as_of = setup.as_of.value_or(election.default_as_of);
  const std::vector<std::string> labels = {format_kind_label(app, as_of), format_election_day_label(app),
                                           format_model_label(setup),
                                           setup.without_poll ? translate("One poll left out") : ""};
  const std::vector<std::string> sentences = {format_what_if_sentence(app), format_results_sentence(app),
                                              format_live_sentence(app)};
  ui.context = {.election_id = election.id,
                .election_name = election.name,
                .as_of = as_of,
                .basis = join_nonempty(labels, " · "),
                .scenario = join_nonempty(sentences, " "),
                .is_what_if = app.has_what_if()};
  if (view.shows_campaign && !ui.context.scenario.empty())
    ui.context.scenario += ' ' + translate("The polls and their trend are not affected by that.");
  draw_kicker(ui, concat(election.name, " · ", ui.context.basis));
  if (!app.state.embed.empty()) ui.add_space(4);
  const bool resets_setup = draw_setup_notice(app, ui, view);
  if (superseded) std::swap(*superseded, setup.scenario);
  if (resets_setup) setup = {};
}

}  // namespace hustings::ui
