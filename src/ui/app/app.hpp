#pragma once

// The state that views share: the open election, the link state and the request client.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "i18n/noun.hpp"
#include "messages/election.hpp"
#include "messages/forecast.hpp"
#include "ui/app/client.hpp"
#include "ui/app/page.hpp"
#include "ui/app/response.hpp"
#include "ui/app/state.hpp"
#include "ui/widgets/widgets.hpp"

namespace hustings::ui {

class App {
 public:
  /// Views modify this directly. The shell updates the link and the undo history from it.
  AppState state;
  RequestClient client;
  page::HostInfo host;
  /// Set when files are dropped on the page, and cleared by the view that reads them.
  bool has_dropped_files = false;
  int user_data_revision = 0;  ///< incremented when a stored election or the house style changes
  /// Run in every layout pass, for work that must finish after its view is closed.
  void (*background_task)(App&) = nullptr;
  /// The result feed's results. They are outside `state`, so links, Undo and Reset do not affect them.
  std::vector<msg::DeclaredSeat> live_results;

  // The open election. Views are drawn only while one is open.

  [[nodiscard]] const msg::ElectionInfo& get_election() const { return *election_; }
  /// Starts loading the election's external forecasts, odds and outlines. Returns whether that has finished.
  bool require_full_election();
  /// Returns null for an unknown `id`.
  [[nodiscard]] const msg::PartyInfo* find_party(std::string_view id) const;
  /// Returns a party's or bloc's colour in the current theme, or grey for an unknown `id`.
  [[nodiscard]] Colour get_colour(std::string_view id) const;
  [[nodiscard]] const Theme& get_theme() const { return theme_; }
  [[nodiscard]] std::string get_name(std::string_view id) const;
  [[nodiscard]] std::string get_short_name(std::string_view id) const;
  /// Returns a party or bloc as an argument of translate().
  [[nodiscard]] Noun get_party_noun(std::string_view id) const;
  [[nodiscard]] Noun get_term(ElectoralTerm term) const {
    return hustings::get_term(get_election().terms, term);
  }
  /// Returns the word for a district: the seat term if every district has one seat.
  [[nodiscard]] Noun get_district_term() const;
  /// `id` may also be the district's exact name.
  [[nodiscard]] std::optional<std::size_t> find_district_index(std::string_view id) const;
  /// Returns the value for Figure::source.
  [[nodiscard]] std::string get_source_name() const {
    return host.branding ? host.branding->source : "Hustings";
  }
  /// The publisher's name, which is also that of the forecast.
  [[nodiscard]] std::string get_brand_name() const {
    return host.branding ? host.branding->name : "Hustings";
  }
  /// Lists the publishers of the election's data, truncated after `max_count`.
  [[nodiscard]] std::string format_credit(std::size_t max_count) const;

  // The forecast.

  /// Returns the setup for a request: the link's date, model and scenario, with `live_results` merged in.
  [[nodiscard]] msg::Setup get_setup() const;
  Response<msg::ForecastReply> request_forecast();
  /// Requests the forecast without the scenario and without results.
  Response<msg::ForecastReply> request_base_forecast();
  /// Whether get_setup() has `held_today` set, which is the default when the election's date is assumed.
  [[nodiscard]] bool is_held_now() const;
  /// Whether the election's result is known and the figures use neither results nor a what-if.
  [[nodiscard]] bool is_hindcast() const;
  /// Whether the link's scenario has any member set.
  [[nodiscard]] bool has_scenario() const;
  /// Whether the link's scenario has any member set other than declared or replayed results.
  [[nodiscard]] bool has_what_if() const;
  /// Whether there are live, entered or replayed results.
  [[nodiscard]] bool has_results() const;

  // The undo history, which covers the scenario and the "coalition" option.

  [[nodiscard]] bool can_undo() const { return !undo_stack_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_stack_.empty(); }
  void undo_scenario();
  void redo_scenario();
  /// Undoes the last change without making it redoable, or clears the scenario if there is no history.
  void revert_scenario();

  // Navigation.

  void show_view(std::string_view view);
  void show_district(std::size_t index);
  /// Opens or reloads the election `id`, and clears the setup and options.
  void open_election(const std::string& id);
  /// Stores a user's packed election, adds it to the picker and opens it. An empty `packed` deletes it. A
  /// stored election overrides a built-in one with the same `id`.
  void store_election(const std::string& id, const std::string& name, std::string packed);

  /// Returns the index in `values` of the link option `name`, or 0 if it is absent or unknown.
  [[nodiscard]] int get_option(const std::string& name, const Options& values) const;
  void set_option(const std::string& name, const Options& values, int index);

  /// Returns the only instance of T, which is created on first use and destroyed when the election changes.
  template <class T>
  T& get_view_state() {
    return get_or_create_state<T>(view_states_);
  }
  /// As get_view_state(), but the instance lasts for the page's lifetime.
  template <class T>
  T& get_page_state() {
    return get_or_create_state<T>(page_states_);
  }

 private:
  friend class Shell;
  using StateStore = std::map<const void*, std::shared_ptr<void>>;

  struct UndoEntry {
    msg::Scenario scenario;
    std::string coalition;
    HUSTINGS_FIELDS(scenario, coalition)
  };

  struct OpenFailure {
    AppState state;  ///< the state whose election failed to open
    std::string message;
    bool can_retry = false;
  };

  template <class T>
  static T& get_or_create_state(StateStore& store) {
    static char tag = 0;
    std::shared_ptr<void>& value = store[&tag];
    if (!value) value = std::make_shared<T>();
    return *static_cast<T*>(value.get());
  }

  /// Starts or finishes loading `state.election`. Sets `open_failure_` if that fails.
  void synchronise_election();
  void receive_election(const Response<msg::ElectionInfo>& response);
  void set_election(msg::ElectionInfo election, bool is_different);
  void retry_downloads();
  [[nodiscard]] bool is_open() const {
    return election_ && election_->election == state.election && !needs_reload_;
  }
  void apply_theme(const Theme& theme);
  [[nodiscard]] UndoEntry make_undo_entry() const;
  void restore_undo_entry(std::vector<UndoEntry>& stack);
  /// Pushes an undo entry if the scenario changed. Consecutive changes with one `gesture` are merged.
  void record_scenario_change(Key gesture, double seconds);

  std::optional<msg::ElectionInfo> election_;
  std::optional<AppState> last_valid_state_;
  std::optional<page::OpenRequest> pending_open_;
  std::optional<OpenFailure> open_failure_;
  bool is_full_election_required_ = false;
  bool was_full_election_requested_ = false;
  bool needs_reload_ = false;
  bool needs_refresh_ =
      false;  ///< the open election was stored again, and stays on show until it is reopened
  bool is_refreshing_ = false;
  bool has_navigated_ = false;        ///< show_view() was called in this frame
  bool defaults_to_held_now_ = true;  ///< false while the current view covers the period to election day
  Theme theme_;
  std::vector<Colour> colours_;

  std::vector<UndoEntry> undo_stack_;
  std::vector<UndoEntry> redo_stack_;
  UndoEntry recorded_entry_;
  Key gesture_ = 0;
  double gesture_seconds_ = 0;
  StateStore view_states_;
  StateStore page_states_;
};

}  // namespace hustings::ui
