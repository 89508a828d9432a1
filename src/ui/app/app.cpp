#include "ui/app/app.hpp"

#include <algorithm>
#include <utility>

#include "base/sort_indices.hpp"
#include "messages/output.hpp"
#include "ui/app/request.hpp"
#include "ui/app/scenario_labels.hpp"

namespace hustings::ui {
namespace {

const msg::BlocInfo* find_bloc_info(const msg::ElectionInfo& election, std::string_view id) {
  const auto found = std::ranges::find(election.blocs, id, &msg::BlocInfo::id);
  return found == election.blocs.end() ? nullptr : &*found;
}

}  // namespace

void draw_request_status(Ui& ui, std::string_view error, bool has_value, float height, bool can_retry) {
  const bool was_skipping = ui.is_skipping();
  if (!error.empty()) ui.set_skipping(false);
  draw_notice(ui, error, Severity::error);
  if (can_retry && draw_button(ui, translate("Retry"))) ui.requests.retries_downloads = true;
  ui.set_skipping(was_skipping);
  if (!has_value && error.empty()) draw_placeholder(ui, height);
}

bool App::require_full_election() {
  is_full_election_required_ = true;
  return !get_election().lean || (was_full_election_requested_ && !pending_open_);
}

const msg::PartyInfo* App::find_party(std::string_view id) const {
  const auto found = std::ranges::find(get_election().parties, id, &msg::PartyInfo::id);
  return found == get_election().parties.end() ? nullptr : &*found;
}

Colour App::get_colour(std::string_view id) const {
  const msg::PartyInfo* found = find_party(id);
  const msg::BlocInfo* group = found == nullptr ? find_bloc_info(get_election(), id) : nullptr;
  if (group != nullptr && !group->parties.empty()) found = find_party(group->parties.front());
  return found != nullptr ? colours_[found - get_election().parties.data()] : theme_.faint;
}

std::string App::get_name(std::string_view id) const {
  if (const msg::PartyInfo* found = find_party(id)) return found->name;
  const msg::BlocInfo* group = find_bloc_info(get_election(), id);
  return group != nullptr ? group->name : std::string(id);
}

Noun App::get_district_term() const { return get_term(ElectoralTerm::district); }

Noun App::get_party_noun(std::string_view id) const {
  if (const msg::PartyInfo* party = find_party(id)) return {party->noun, party->forms};
  const msg::BlocInfo* bloc = find_bloc_info(get_election(), id);
  return bloc != nullptr ? Noun{bloc->noun, bloc->forms} : Noun{std::string(id), {}};
}

std::string App::get_short_name(std::string_view id) const {
  const msg::PartyInfo* found = find_party(id);
  return found != nullptr && !found->short_name.empty() ? found->short_name : get_name(id);
}

std::optional<std::size_t> App::find_district_index(std::string_view id) const {
  const auto& seats = get_election().seats;
  auto found = std::ranges::find(seats, id, &msg::SeatInfo::id);
  if (found == seats.end()) found = std::ranges::find(seats, id, &msg::SeatInfo::name);
  const auto matches_ignoring_case = [&](const msg::SeatInfo& seat) {
    return are_equal_ignoring_case(seat.id, id) || are_equal_ignoring_case(seat.name, id);
  };
  if (found == seats.end()) found = std::ranges::find_if(seats, matches_ignoring_case);
  return found == seats.end() ? std::nullopt : std::optional<std::size_t>(found - seats.begin());
}

std::string App::format_credit(std::size_t max_count) const {
  std::string names;
  std::size_t named = 0;
  for (const msg::SourceInfo& source : get_election().sources) {
    const std::string_view name = std::string_view(source.publisher).substr(0, source.publisher.find(" ("));
    if (name.empty() || names.contains(name)) continue;
    if (named++ == max_count) return translate("{publishers}; and others", {{"publishers", names}});
    names += concat(names.empty() ? "" : "; ", name);
  }
  return names;
}

msg::Setup App::get_setup() const {
  msg::Setup setup = state.setup;
  setup.election = get_election().election;
  setup.threads = host.threads;
  setup.held_today = is_held_now();
  if (live_results.empty()) return setup;
  msg::Scenario& scenario = setup.scenario;
  const auto has_live_result = [&](const auto& item) {
    return std::ranges::contains(live_results, item.seat, &msg::DeclaredSeat::seat);
  };
  std::erase_if(scenario.pins, has_live_result);
  std::erase_if(scenario.declared, has_live_result);
  scenario.declared.insert(scenario.declared.end(), live_results.begin(), live_results.end());
  scenario.replay.reset();
  return setup;
}

Response<msg::ForecastReply> App::request_forecast() {
  return request_reply(*this, msg::ForecastRequest{get_setup()}, {.refine = true});
}

Response<msg::ForecastReply> App::request_base_forecast() {
  msg::ForecastRequest request{get_setup()};
  request.setup.scenario = {};
  return request_reply(*this, request, {.slot = "unaltered", .refine = true});
}

bool App::has_scenario() const {
  return compute_fingerprint(state.setup.scenario) != compute_fingerprint(msg::Scenario{});
}

bool App::has_what_if() const {
  msg::Scenario scenario = state.setup.scenario;
  scenario.declared.clear();
  scenario.replay.reset();
  scenario.votes_are_polls = false;
  return compute_fingerprint(scenario) != compute_fingerprint(msg::Scenario{});
}

bool App::has_results() const {
  const msg::Scenario& scenario = state.setup.scenario;
  return !live_results.empty() || !scenario.declared.empty() || scenario.replay.value_or(0) > 0;
}

bool App::is_held_now() const {
  const bool is_uncalled = get_election().date_assumed && get_election().result_seats.empty();
  return state.setup.held_today || (defaults_to_held_now_ && is_uncalled && !state.setup.election_day);
}

bool App::is_hindcast() const {
  return !get_election().result_seats.empty() && !has_results() && !has_what_if();
}

App::UndoEntry App::make_undo_entry() const {
  const auto coalition = state.options.find("coalition");
  return {state.setup.scenario, coalition == state.options.end() ? "" : coalition->second};
}

void App::restore_undo_entry(std::vector<UndoEntry>& stack) {
  recorded_entry_ = std::move(stack.back());
  stack.pop_back();
  state.setup.scenario = recorded_entry_.scenario;
  state.options["coalition"] = recorded_entry_.coalition;
  gesture_ = 0;
}

void App::undo_scenario() {
  if (!can_undo()) return;
  redo_stack_.push_back(make_undo_entry());
  restore_undo_entry(undo_stack_);
}

void App::redo_scenario() {
  if (!can_redo()) return;
  undo_stack_.push_back(make_undo_entry());
  restore_undo_entry(redo_stack_);
}

void App::revert_scenario() {
  if (!can_undo()) undo_stack_.push_back({{}, make_undo_entry().coalition});
  restore_undo_entry(undo_stack_);
}

void App::record_scenario_change(Key gesture, double seconds) {
  constexpr std::size_t kMaxUndoEntries = 100;
  constexpr double kGestureSeconds = 1;
  UndoEntry entry = make_undo_entry();
  if (compute_fingerprint(entry) == compute_fingerprint(recorded_entry_)) return;
  if (gesture == 0 || gesture != gesture_ || seconds - gesture_seconds_ > kGestureSeconds)
    undo_stack_.push_back(recorded_entry_);
  if (undo_stack_.size() > kMaxUndoEntries) undo_stack_.erase(undo_stack_.begin());
  redo_stack_.clear();
  recorded_entry_ = std::move(entry);
  gesture_ = gesture;
  gesture_seconds_ = seconds;
}

void App::show_view(std::string_view view) {
  if (!state.embed.empty()) return;
  // Several views use these link keys with different meanings, so a link holds only the current view's.
  struct InactiveOptions {
    std::map<std::string, std::string> values;
  };
  auto& inactive = get_view_state<InactiveOptions>().values;
  for (const char* name : {"party", "span"}) {
    inactive[concat(state.view.empty() ? "forecast" : state.view, ' ', name)] = state.options[name];
    state.options[name] = inactive[concat(view, ' ', name)];
  }
  state.view = view;
  has_navigated_ = true;
}

void App::show_district(std::size_t index) {
  state.seat = get_election().seats.at(index).id;
  show_view("seat");
}

void App::open_election(const std::string& id) {
  open_failure_.reset();
  state = {.election = id,
           .view = state.view,
           .embed = state.embed,
           .shade = state.shade,
           .colour_blind = state.colour_blind};
  needs_reload_ = true;
  pending_open_.reset();
}

void App::store_election(const std::string& id, const std::string& name, std::string packed) {
  const bool removed = packed.empty();
  send_request(*this, page::StoreElectionRequest{id, name, std::move(packed)});
  std::erase_if(host.elections,
                [&](const page::ElectionListing& listing) { return listing.id == id && listing.kept; });
  if (!removed && !std::ranges::contains(host.elections, id, &page::ElectionListing::id))
    host.elections.push_back({id, name, true});
  ++user_data_revision;
  if (!removed && state.election == id && is_open()) {
    state.setup = {};
    needs_refresh_ = true;
  } else if (!removed || state.election == id) {
    open_election(
        std::ranges::contains(host.elections, id, &page::ElectionListing::id) ? id : host.default_election);
  }
}

int App::get_option(const std::string& name, const Options& values) const {
  const auto given = state.options.find(name);
  const auto found = given == state.options.end() ? values.end() : std::ranges::find(values, given->second);
  return found == values.end() ? 0 : static_cast<int>(found - values.begin());
}

void App::set_option(const std::string& name, const Options& values, int index) {
  state.options[name] = index > 0 ? values.at(index) : "";
}

void App::receive_election(const Response<msg::ElectionInfo>& response) {
  const bool is_different = !is_open();
  was_full_election_requested_ = pending_open_->whole;
  pending_open_.reset();
  if (response.error.empty()) {
    if (open_failure_ && open_failure_->state.election == state.election) open_failure_.reset();
    const auto listing = std::ranges::find(host.elections, state.election, &page::ElectionListing::id);
    if (listing == host.elections.end()) {
      host.elections.push_back(
          {state.election, translate("{election} (from a link)", {{"election", response->name}})});
    } else if (!listing->kept && !state.election.starts_with(page::kSharedElectionPrefix)) {
      listing->name = response->name;  // in the page's locale
    }
    return set_election(*response, std::exchange(is_refreshing_, false) || is_different);
  }
  OpenFailure failure{state, std::string(response.error), response.can_retry};
  // An embed shows what was asked for or nothing.
  if (is_different && state.embed.empty() && (last_valid_state_ || state.election != host.default_election)) {
    open_election(host.default_election);
    if (last_valid_state_ && last_valid_state_->election == election_->election) state = *last_valid_state_;
    needs_reload_ = !election_;
  } else if (is_different) {
    pending_open_ = page::OpenRequest{state.election};  // there is no fallback, so block further requests
  }
  open_failure_ = std::move(failure);
}

void App::synchronise_election() {
  if (state.election.empty()) state.election = host.default_election;
  if (pending_open_ && pending_open_->election != state.election) pending_open_.reset();
  if (const auto response = get_response<page::OpenRequest>(*this); pending_open_ && response.is_new)
    receive_election(response);
  const bool setup_needs_whole = msg::requires_full_election(state.setup);
  const bool needs_whole = setup_needs_whole || (is_full_election_required_ && is_open());
  if (!pending_open_ &&
      (!is_open() || (needs_whole && get_election().lean && !was_full_election_requested_))) {
    pending_open_ = page::OpenRequest{state.election, needs_whole};
    send_request(*this, *pending_open_);
  }
  if (needs_refresh_ && !pending_open_ &&
      !client.get_slot(std::string(page::StoreElectionRequest::kOp)).is_pending()) {
    needs_refresh_ = false;
    is_refreshing_ = true;
    pending_open_ = page::OpenRequest{state.election, true};
    send_request(*this, *pending_open_);
  }
  client.is_engine_paused = pending_open_ && (setup_needs_whole || !is_open());
  if (is_open() &&
      (!last_valid_state_ || compute_fingerprint(*last_valid_state_) != compute_fingerprint(state))) {
    convert_labels_to_ids(get_election(), state.setup.scenario);
    last_valid_state_ = state;
  }
}

void App::retry_downloads() {
  client.retry_failed_downloads();
  if (!open_failure_ || !open_failure_->can_retry) return;
  if (open_failure_->state.election != state.election) {
    state = open_failure_->state;
  } else {
    // Replies and geometry that were computed from the lean election must be requested again.
    was_full_election_requested_ = false;
    client.clear_election_slots();
    view_states_.clear();
  }
  open_failure_.reset();
  pending_open_.reset();
}

void App::set_election(msg::ElectionInfo election, bool is_different) {
  election_ = std::move(election);
  needs_reload_ = false;
  colours_.clear();
  if (!is_different) return;
  is_full_election_required_ = false;
  client.clear_election_slots();
  view_states_.clear();
  live_results.clear();
  undo_stack_.clear();
  redo_stack_.clear();
  convert_labels_to_ids(get_election(), state.setup.scenario);
  recorded_entry_ = make_undo_entry();
}

void App::apply_theme(const Theme& theme) {
  if (theme.background != theme_.background || theme.colour_blind != theme_.colour_blind) colours_.clear();
  theme_ = theme;
  if (!election_ || !colours_.empty()) return;
  const auto& parties = get_election().parties;
  const auto largest_first = sort_indices_by(parties.size(), [&](std::size_t i) {
    const auto vote = get_election().last_vote.find(parties[i].id);
    return vote == get_election().last_vote.end() ? 0 : -vote->second;
  });
  std::vector<Colour> own;
  own.reserve(parties.size());
  for (const std::size_t i : largest_first) own.push_back(Colour::from_hex(parties[i].colour));
  const std::vector<Colour> shown = theme.map_party_colours(own);
  colours_.resize(parties.size());
  for (std::size_t rank = 0; rank < shown.size(); ++rank) colours_[largest_first[rank]] = shown[rank];
}

}  // namespace hustings::ui
