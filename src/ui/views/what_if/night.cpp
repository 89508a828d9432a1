// Election night: the choice of a source for results, and the controls for pasted results and for the feed.

#include "ui/app/request.hpp"
#include "ui/app/result_feed.hpp"
#include "ui/views/what_if/edits.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui {
namespace {

/// Reads a results table from `text`, or from a picked file if `text` is empty.
struct ReadResultsRequest {
  static constexpr std::string_view kOp = "page.declared";
  using Reply = msg::DeclaredReply;
  std::string election;
  std::string text;
  HUSTINGS_FIELDS(election, text)
};

// Separate slots, so that pasting does not cancel a file that is still being read.
constexpr std::string_view kPasteSlot = "pasted";
constexpr std::string_view kLoadSlot = "loaded";

enum ResultSource : std::uint8_t { kReplay, kType, kPaste, kFile };

struct NightFormState {
  std::string pasted_text;
  std::optional<std::string> feed_path;
};

Options get_result_source_ids() { return {"", "type", "paste", "file"}; }

bool can_replay(const App& app) {
  return app.get_election().timed_declarations > 0 && get_feed_path(app).empty();
}

int get_result_source(const App& app) {
  const int source = app.get_option("night", get_result_source_ids());
  if (source != kReplay || can_replay(app)) return source;
  return get_feed_path(app).empty() ? kType : kFile;
}

void draw_paste_form(App& app, Ui& ui) {
  std::string& text = app.get_view_state<NightFormState>().pasted_text;
  draw_text_field(ui, translate("Results, as seat, party and votes"), text,
                  {.placeholder = "seat,party,votes", .lines = 7});
  const auto pasted = get_response<ReadResultsRequest>(app, kPasteSlot);
  const auto loaded = get_response<ReadResultsRequest>(app, kLoadSlot);
  ui.draw_row([&] {
    const std::string& election = app.get_election().election;
    if (draw_button(ui, translate("Add these results"),
                    {.emphasis = Emphasis::primary, .enabled = !text.empty() && !pasted.pending}))
      send_request(app, ReadResultsRequest{election, text}, kPasteSlot);
    if (draw_button(ui, translate("Load a file")))
      send_request(app, ReadResultsRequest{election, ""}, kLoadSlot);
  });
  for (const auto& response : {pasted, loaded}) {
    draw_notice(ui, response.error, Severity::error);
    if (!response || !response.error.empty()) continue;
    for (const msg::HeldBackRow& row : response->held_back) draw_notice(ui, row.text, Severity::error);
    for (const std::string& warning : response.warnings) draw_notice(ui, warning, Severity::warning);
  }
}

void draw_feed_form(App& app, Ui& ui) {
  constexpr std::size_t kMaxDiagnostics = 10;
  const std::string active_path = get_feed_path(app);
  std::optional<std::string>& typed_path = app.get_view_state<NightFormState>().feed_path;
  std::string& path = typed_path ? *typed_path : typed_path.emplace(active_path);
  const bool submitted =
      draw_text_field(ui, translate("A results file on this site"), path, {.placeholder = "results.csv"})
          .submitted;
  ui.draw_row([&] {
    if (draw_button(ui,
                    active_path == path && !path.empty() ? translate("Read it now") : translate("Follow it"),
                    {.emphasis = Emphasis::primary, .enabled = !path.empty(), .id = "follow"}) ||
        submitted) {
      app.state.options["results"] = path;
      app.set_option("night", get_result_source_ids(), kFile);
      refresh_result_feed(app);
    }
    if (!active_path.empty() && draw_button(ui, translate("Stop"))) app.state.options.erase("results");
  });
  draw_note(
      ui, translate(
              "Every view reads the file again every {count} seconds. Its columns are seat, party and votes.",
              {{"count", kFeedIntervalSeconds}}));
  const auto diagnostics = get_feed_diagnostics(app);
  for (const std::string& text : diagnostics.first(std::min(kMaxDiagnostics, diagnostics.size())))
    draw_notice(ui, text, Severity::warning);
}

}  // namespace

bool is_replay_selected(const App& app) { return get_result_source(app) == kReplay; }

void receive_results(App& app) {
  for (const std::string_view slot : {kPasteSlot, kLoadSlot}) {
    const auto response = get_response<ReadResultsRequest>(app, slot);
    if (response.is_new && response.error.empty() && !response->declared.empty())
      add_results(app.state.setup.scenario, response->declared);
  }
}

void draw_night_controls(const WhatIfContext& view) {
  App& app = view.app;
  Options names = {translate("Replay"), translate("Type"), translate("Paste"), translate("Follow a file")};
  const int hidden_count = can_replay(app) ? 0 : 1;
  names.erase(names.begin(), names.begin() + hidden_count);
  int index = get_result_source(app) - hidden_count;
  if (draw_segments(view.ui, translate("Results come from"), names, index))
    app.set_option("night", get_result_source_ids(), index + hidden_count);

  const int source = get_result_source(app);
  if (source == kReplay) draw_replay_controls(view);
  if (source == kType) draw_result_form(view);
  if (source == kPaste) draw_paste_form(app, view.ui);
  if (source == kFile) draw_feed_form(app, view.ui);
  view.ui.add_space(2 * kGap);
}

}  // namespace hustings::ui
