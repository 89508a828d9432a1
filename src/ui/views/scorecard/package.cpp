// Downloading the simulations package, a slice at a time.

#include "messages/score_export.hpp"
#include "ui/app/request.hpp"
#include "ui/views/scorecard/figures.hpp"

namespace hustings::ui::scorecard {
namespace {

constexpr std::string_view kPackageSlot = "package";

struct PackageDownload {
  std::optional<msg::ExportRequest> request;  ///< for the slice under way
  bool last = false;
  /// The page keeps an unfinished file's slices under its name, so a new attempt needs another.
  int failures = 0;
  std::string error;

  [[nodiscard]] std::string get_file_name() const {
    return concat(request->setup.election, failures > 0 ? concat('-', failures + 1) : "", '-', request->file);
  }
};

}  // namespace

void continue_download(App& app) {
  PackageDownload& state = app.get_page_state<PackageDownload>();
  if (!state.request) return;
  const auto slice = get_response<msg::ExportRequest>(app, kPackageSlot);
  const auto saved = get_response<page::DownloadRequest>(app, kPackageSlot);
  const std::string_view error = slice.is_new ? slice.error : saved.is_new ? saved.error : "";
  if (!error.empty()) {
    state = {.failures = state.failures + 1, .error = std::string(error)};
  } else if (slice.is_new) {
    state.last = !slice->next;
    state.request->from = slice->next.value_or(state.request->setup.sims);
    send_request(app, page::DownloadRequest{state.get_file_name(), slice->text, !state.last}, kPackageSlot);
  } else if (saved.is_new && state.last) {
    state.request.reset();
  } else if (saved.is_new) {
    send_request(app, *state.request, kPackageSlot);
  }
}

void draw_package(App& app, Ui& ui) {
  PackageDownload& state = app.get_page_state<PackageDownload>();
  const msg::Setup setup = app.get_setup();
  draw_paragraph(
      ui, translate("Every probability and all {count, number} <simulated_election>simulated "
                    "elections</simulated_election>, as CSV, so that anyone can work out these scores again. "
                    "README.txt describes the files. Those with a column for each seat are large.",
                    {{"count", setup.sims}}));
  const auto package = request_reply(app, msg::ExportRequest{.setup = setup});
  if (!check_response(ui, package, 100)) return;
  ui.draw_row([&] {
    for (const std::string& file : package->files) {
      if (!draw_button(ui, file, {.enabled = !state.request})) continue;
      state = {.request = msg::ExportRequest{.setup = setup, .file = file}, .failures = state.failures};
      send_request(app, *state.request, kPackageSlot);
    }
  });
  if (state.request)
    draw_notice(
        ui, translate(
                "Writing {file}: {progress}",
                {{"file", state.request->file},
                 {"progress", localise_percent(1.0 * state.request->from / state.request->setup.sims, 0)}}));
  if (!state.error.empty()) draw_notice(ui, state.error, Severity::error);
}

}  // namespace hustings::ui::scorecard
