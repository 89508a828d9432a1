#include "ui/app/result_feed.hpp"

#include <algorithm>
#include <utility>

#include "ui/app/request.hpp"

namespace hustings::ui {
namespace {

// web/app/declared-results.ts handles these requests.

struct ReadFeedReply {
  std::optional<UserFile> file;  ///< empty if the file does not exist
  std::string time;              ///< the device's time of day
  HUSTINGS_FIELDS(file, time)
};

struct ReadFeedRequest {
  static constexpr std::string_view kOp = "page.read-feed";
  using Reply = ReadFeedReply;
  std::string path;
  HUSTINGS_FIELDS(path)
};

/// The feed's state in session storage, from which a reload resumes.
struct FeedSnapshot {
  std::string text;
  std::vector<msg::DeclaredSeat> results;
  HUSTINGS_FIELDS(text, results)
};

struct LoadFeedRequest {
  static constexpr std::string_view kOp = "page.load-feed";
  using Reply = FeedSnapshot;
  std::string key;
  HUSTINGS_FIELDS(key)
};

struct StoreFeedRequest {
  static constexpr std::string_view kOp = "page.store-feed";
  using Reply = msg::EmptyReply;
  std::string key;
  FeedSnapshot snapshot;
  HUSTINGS_FIELDS(key, snapshot)
};

constexpr std::string_view kFeedSlot = "feed";
/// A file that has lost results is accepted once it has been unchanged for this long.
constexpr double kTruncationTimeoutSeconds = 15;

enum class FeedStage { restoring, idle, fetching, parsing };
enum class FeedProblem { none, unreachable, missing, unreadable, truncated };

struct FeedState {
  std::string path;
  FeedStage stage = FeedStage::idle;
  FeedProblem problem = FeedProblem::none;
  double next_read_seconds = 0;
  std::string read_time;           ///< of the last successful fetch
  std::string accepted_text;       ///< the last version of the file that was not truncated
  std::string latest_text;         ///< the last version that was fetched
  double latest_text_seconds = 0;  ///< when `latest_text` was first fetched
  bool is_latest_text_applied = false;
  std::size_t held_back_count = 0;
  std::vector<std::string> diagnostics;
};

std::string make_feed_key(const App& app, const FeedState& feed) {
  return concat(app.get_election().election, ' ', feed.path);
}

/// Whether the latest text is a deliberate edit rather than a write in progress.
bool is_feed_text_stable(const FeedState& feed, double seconds) {
  return feed.latest_text.ends_with('\n') && seconds - feed.latest_text_seconds >= kTruncationTimeoutSeconds;
}

void receive_feed_file(App& app, FeedState& feed, const Response<ReadFeedReply>& response, double seconds) {
  feed.stage = FeedStage::idle;
  if (!response.error.empty()) {
    feed.problem = response.can_retry ? FeedProblem::unreachable : FeedProblem::unreadable;
    if (!response.can_retry) feed.diagnostics = {std::string(response.error)};
    feed.is_latest_text_applied = false;
    return;
  }
  const std::optional<UserFile>& file = response->file;
  if (!file || file->text.find_first_not_of(" \t\n") == std::string::npos) {
    feed.problem = app.live_results.empty() ? FeedProblem::none
                   : file                   ? FeedProblem::truncated
                                            : FeedProblem::missing;
    if (app.live_results.empty()) feed.read_time = response->time;
    feed.latest_text.clear();
    return;
  }
  feed.read_time = response->time;
  if (file->text != feed.latest_text) {
    feed.latest_text = file->text;
    feed.latest_text_seconds = seconds;
  } else if (feed.is_latest_text_applied) {
    return;
  }
  feed.is_latest_text_applied = false;
  // A prefix may have every seat and yet lack an appended correction.
  const bool is_prefix =
      file->text.size() < feed.accepted_text.size() && feed.accepted_text.starts_with(file->text);
  if (is_prefix && !is_feed_text_stable(feed, seconds)) {
    feed.problem = FeedProblem::truncated;
    return;
  }
  send_request(app, msg::DeclaredRequest{app.get_election().election, *file}, kFeedSlot);
  feed.stage = FeedStage::parsing;
}

void receive_feed_results(App& app, FeedState& feed, const Response<msg::DeclaredReply>& response,
                          double seconds) {
  feed.stage = FeedStage::idle;
  if (!response.error.empty()) {
    feed.problem = response.can_retry ? FeedProblem::unreachable : FeedProblem::unreadable;
    feed.diagnostics = {std::string(response.error)};
    return;
  }
  feed.diagnostics.assign(response.warnings.begin(), response.warnings.end());
  for (const msg::HeldBackRow& row : response->held_back) feed.diagnostics.push_back(row.text);
  feed.held_back_count = response->held_back.size();

  // A seat keeps its previous result if its rows are faulty, or are missing from a file that is not stable.
  std::vector<msg::DeclaredSeat> results = response->declared;
  bool is_truncated = false;
  for (const msg::DeclaredSeat& previous : app.live_results) {
    const auto current = std::ranges::find(results, previous.seat, &msg::DeclaredSeat::seat);
    const bool is_absent = current == results.end();
    if (!is_absent && current->votes.size() >= previous.votes.size()) continue;
    if (!std::ranges::contains(response->held_back, previous.seat, &msg::HeldBackRow::seat)) {
      if (is_feed_text_stable(feed, seconds)) continue;
      is_truncated = true;
    }
    if (is_absent) {
      results.push_back(previous);
    } else {
      *current = previous;
    }
  }
  app.live_results = std::move(results);
  feed.problem = is_truncated ? FeedProblem::truncated : FeedProblem::none;
  feed.is_latest_text_applied = !is_truncated;
  if (!is_truncated) feed.accepted_text = feed.latest_text;
  send_request(app, StoreFeedRequest{make_feed_key(app, feed), {feed.accepted_text, app.live_results}});
}

std::string get_feed_problem_text(FeedProblem problem, bool has_results) {
  switch (problem) {
    case FeedProblem::unreachable:
      return has_results ? translate(
                               "The results could not be reached. The last good results stay on show while "
                               "the page tries again.")
                         : translate("The results could not be reached. The page will try again.");
    case FeedProblem::missing:
      return translate(
          "The results file is missing. The last good results stay on show while the page tries again.");
    case FeedProblem::unreadable:
      return has_results ? translate(
                               "The results file could not be read. The last good results stay on show while "
                               "the page tries again.")
                         : translate("The results file could not be read. The page will try again.");
    case FeedProblem::truncated:
      return translate(
          "The results file may be half-written. The last good results stay on show while the page tries "
          "again.");
    default:
      return "";
  }
}

}  // namespace

std::string get_feed_path(const App& app) {
  const auto found = app.state.options.find("results");
  return found == app.state.options.end() ? "" : found->second;
}

void update_result_feed(App& app, Ui& ui) {
  FeedState& feed = app.get_view_state<FeedState>();
  const double seconds = ui.input.seconds;
  if (const std::string path = get_feed_path(app); path != feed.path) {
    feed = {.path = path, .stage = FeedStage::restoring};
    app.live_results.clear();
    if (!path.empty()) send_request(app, LoadFeedRequest{make_feed_key(app, feed)});
  }
  if (feed.path.empty()) return;
  if (const auto snapshot = get_response<LoadFeedRequest>(app);
      snapshot.is_new && feed.stage == FeedStage::restoring) {
    feed.stage = FeedStage::idle;
    if (snapshot.error.empty()) {
      feed.accepted_text = snapshot->text;
      app.live_results = snapshot->results;
    }
  }
  if (const auto file = get_response<ReadFeedRequest>(app); file.is_new && feed.stage == FeedStage::fetching)
    receive_feed_file(app, feed, file, seconds);
  if (const auto results = get_response<msg::DeclaredRequest>(app, kFeedSlot);
      results.is_new && feed.stage == FeedStage::parsing)
    receive_feed_results(app, feed, results, seconds);
  if (feed.stage != FeedStage::idle) return;
  if (seconds < feed.next_read_seconds) return ui.schedule_frame(feed.next_read_seconds - seconds);
  send_request(app, ReadFeedRequest{feed.path});
  feed.stage = FeedStage::fetching;
  feed.next_read_seconds = seconds + kFeedIntervalSeconds;
}

void refresh_result_feed(App& app) { app.get_view_state<FeedState>().next_read_seconds = 0; }

void draw_feed_status(App& app, Ui& ui) {
  const FeedState& feed = app.get_view_state<FeedState>();
  if (feed.path.empty()) return;
  const bool has_results = !app.live_results.empty();
  ui.add_space(-kGap / 2);
  ui.draw_row([&] {
    draw_label(ui,
               feed.read_time.empty() ? translate("Live: checking for results")
               : has_results ? translate("Live: last read at {time}", {{"time", feed.read_time}})
                             : translate("Live: no results yet at {time}", {{"time", feed.read_time}}),
               feed.problem == FeedProblem::none ? ui.theme.bad : ui.theme.faint);
    if (draw_button(ui, translate("Refresh"), {.emphasis = Emphasis::quiet})) refresh_result_feed(app);
  });
  draw_notice(ui, get_feed_problem_text(feed.problem, has_results), Severity::warning);
  if (feed.problem != FeedProblem::none || feed.held_back_count == 0) return;
  draw_notice(
      ui,
      translate(
          "{count, plural, one {One faulty row in the results file is held back until it is corrected.} "
          "other {# faulty rows in the results file are held back until they are corrected.}}",
          {{"count", feed.held_back_count}}),
      Severity::warning);
}

std::span<const std::string> get_feed_diagnostics(App& app) {
  return app.get_view_state<FeedState>().diagnostics;
}

}  // namespace hustings::ui
