#include "ui/views/data/import_controller.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "ui/app/request.hpp"

namespace hustings::ui::data {
namespace {

// Answered by web/app/data-view.ts.

struct ReadFilesReply {
  std::vector<StoredTable> tables;
  std::string folder;
  std::vector<std::string> rejections;
  HUSTINGS_FIELDS(tables, folder, rejections)
};

struct ScoredTablesContext {
  std::string election;
  bool has_forecast = false;
  HUSTINGS_FIELDS(election, has_forecast)
};

struct ReadFilesRequest {
  static constexpr std::string_view kOp = "page.read-files";
  using Reply = ReadFilesReply;
  std::string source;
  std::string pasted;
  std::optional<ScoredTablesContext> scoring;
  HUSTINGS_FIELDS(source, pasted, scoring)
};

struct LoadImportStateReply {
  std::optional<ImportState> work;
  std::string revision;
  HUSTINGS_FIELDS(work, revision)
};

struct LoadImportStateRequest {
  static constexpr std::string_view kOp = "page.recall-work";
  using Reply = LoadImportStateReply;
  std::string id;
  HUSTINGS_FIELDS(id)
};

struct SendDraftReply {
  std::string revision;
  std::optional<ImportState> merged;  ///< with another tab's changes; there is then no draft
  std::optional<msg::DraftReply> draft;
  std::string storage_error;
  HUSTINGS_FIELDS(revision, merged, draft, storage_error)
};

/// Stores the state, and sends the engine its draft with the stored texts filled in.
struct SendDraftRequest {
  static constexpr std::string_view kOp = "page.draft";
  using Reply = SendDraftReply;
  std::string id;
  std::string revision;
  ImportState previous;
  ImportState work;
  ImportState empty;
  std::vector<std::string> forget;
  std::vector<std::string> stored;  ///< the keys of the draft's first tables
  std::string folder;
  std::optional<msg::DraftRequest> draft;
  HUSTINGS_FIELDS(id, revision, previous, work, empty, forget, stored, folder, draft)
};

/// "polls (2).csv" for "polls.csv", or the next number that no table has.
std::string make_unique_table_name(const std::vector<StoredTable>& tables, const std::string& name) {
  const std::size_t stem_end = name.contains('#') ? name.size() : std::min(name.rfind('.'), name.size());
  std::string unique = name;
  for (int number = 2; std::ranges::contains(tables, unique, &StoredTable::name); ++number)
    unique = concat(name.substr(0, stem_end), " (", number, ')', name.substr(stem_end));
  return unique;
}

UserFile make_typed_poll_table(const std::vector<msg::PollSummary>& polls) {
  msg::PartyValues parties;
  for (const msg::PollSummary& poll : polls) parties.insert(poll.shares.begin(), poll.shares.end());
  const auto format_share_cell = [](std::optional<double> value) {
    return value ? format_percent(*value, 4) : "";
  };
  std::string text = "pollster\tstart\tend\tsample\ttwo_party";
  for (const auto& [party, unused] : parties) text += '\t' + party;
  for (const msg::PollSummary& poll : polls) {
    std::string pollster = poll.pollster;
    std::ranges::replace(pollster, '\t', ' ');
    text += concat('\n', pollster, '\t', poll.start.to_iso(), '\t', poll.end.to_iso(), '\t', poll.sample,
                   '\t', format_share_cell(poll.two_party));
    for (const auto& [party, unused] : parties)
      text += '\t' + (poll.shares.contains(party) ? format_share_cell(poll.shares.at(party)) : "");
  }
  return {std::string(kTypedPolls), text, {.header = 1}};
}

}  // namespace

void ImportController::synchronise(App& app, const std::string& id, const std::string& base) {
  if (id != id_) {
    if (is_loaded_ && is_stale_) send_draft(app);  // so that the last change is stored
    id_ = id;
    is_loaded_ = is_stale_ = is_waiting_ = should_apply_ = false;
    reply.reset();
    error.clear();
    next_view_.clear();
    conflicting_tables.clear();
    send_request(app, LoadImportStateRequest{id});
  }
  if (!is_loaded_) load_stored_state(app, base);
  if (!is_loaded_) return;
  if (std::exchange(app.has_dropped_files, false)) read_files(app, FileSource::drop);
  receive_files(app);
  advance_draft(app);
}

void ImportController::advance_draft(App& app) {
  if (!is_loaded_) return;
  receive_draft(app);
  if (needs_frame()) send_draft(app);
}

void ImportController::load_stored_state(App& app, const std::string& base) {
  const auto stored = get_response<LoadImportStateRequest>(app);
  if (!stored.is_new) return;
  error = stored.error;
  if (!error.empty()) return;
  saved_state_ = import_state = stored->work.value_or(ImportState{.base = base});
  revision_ = stored->revision;
  is_loaded_ = is_stale_ = true;
  should_apply_ = !import_state.applied;
  if (!transferred_state_.is_unmodified() && import_state.base.empty()) {
    if (!transferred_state_.folder.empty()) import_state = {.folder = transferred_state_.folder};
    for (StoredTable& table : transferred_state_.tables) {
      table.name = make_unique_table_name(import_state.tables, table.name);
      import_state.tables.push_back(std::move(table));
    }
    transferred_state_ = {};
    mark_changed(false);
  }
}

void ImportController::mark_changed(bool apply) {
  import_state.applied = false;
  is_stale_ = true;
  should_apply_ = should_apply_ || apply;
  error.clear();
}

void ImportController::read_files(App& app, FileSource source, const std::string& pasted) {
  static constexpr std::string_view kSources[] = {"files", "folder", "drop", "paste"};
  error.clear();
  ReadFilesRequest request{std::string(kSources[static_cast<int>(source)]), pasted};
  if (is_scoring) {
    request.scoring = {app.get_election().election,
                       std::ranges::any_of(import_state.tables, [](const StoredTable& table) {
                         return table.is_for_scoring && table.kind != "result";
                       })};
  }
  send_request(app, request);
}

void ImportController::receive_files(App& app) {
  const auto files = get_response<ReadFilesRequest>(app);
  if (!files.is_new) return;
  if (!files.error.empty()) {
    error = files.error;
    return;
  }
  if (!files->folder.empty()) {
    transferred_state_ = {.folder = files->folder};
    needs_new_election = true;
    id_.clear();
  }
  for (const StoredTable& table : files->tables) {
    if (std::ranges::contains(import_state.tables, table.name, &StoredTable::name)) {
      conflicting_tables.push_back(table);
    } else {
      import_state.tables.push_back(table);
      mark_changed();
    }
  }
  for (const std::string& rejection : files->rejections) error += concat(error.empty() ? "" : " ", rejection);
}

void ImportController::resolve_name_conflict(NameConflictChoice choice) {
  StoredTable table = std::move(conflicting_tables.front());
  conflicting_tables.erase(conflicting_tables.begin());
  const auto older = std::ranges::find(import_state.tables, table.name, &StoredTable::name);
  if (choice == NameConflictChoice::cancel) {
    removed_keys_.push_back(table.key);
    is_stale_ = true;
    return;
  }
  if (choice == NameConflictChoice::replace && older != import_state.tables.end()) {
    removed_keys_.push_back(std::exchange(older->key, table.key));  // it keeps the user's corrections
    if (older->is_for_scoring != table.is_for_scoring) *older = std::move(table);
  } else {
    table.name = make_unique_table_name(import_state.tables, table.name);
    import_state.tables.push_back(std::move(table));
  }
  mark_changed();
}

void ImportController::remove_table(std::size_t index) {
  removed_keys_.push_back(import_state.tables[index].key);
  import_state.tables.erase(import_state.tables.begin() + static_cast<std::ptrdiff_t>(index));
  mark_changed();
}

void ImportController::transfer_tables() {
  transferred_state_ = {.tables = std::exchange(import_state.tables, {})};
  needs_new_election = true;
  mark_changed(false);
}

void ImportController::show_view(const std::string& view, const std::string& subject) {
  next_view_ = view;
  next_subject_ = subject;
  is_stale_ = should_apply_ = true;
}

void ImportController::save_directory() { is_stale_ = should_save_ = true; }

void ImportController::discard_import(App& app) {
  for (const StoredTable& table : import_state.tables) removed_keys_.push_back(table.key);
  if (!import_state.folder.empty()) removed_keys_.push_back(import_state.folder);
  import_state = {.base = import_state.base};
  reply.reset();
  error.clear();
  remove_stored_election(app);
}

void ImportController::remove_stored_election(App& app) {
  import_state.applied = true;
  send_draft(app);
  if (!std::ranges::contains(app.host.elections, id_, &page::ElectionListing::id)) return;
  app.store_election(id_, "", "");
  if (!import_state.base.empty()) app.open_election(import_state.base);
}

void ImportController::send_draft(App& app) {
  SendDraftRequest request{.id = id_,
                           .revision = revision_,
                           .previous = saved_state_,
                           .work = import_state,
                           .empty = {.base = import_state.base},
                           .forget = std::exchange(removed_keys_, {}),
                           .folder = import_state.folder};
  if (!import_state.is_from_scratch() || !import_state.tables.empty()) {
    msg::DraftRequest& draft = request.draft.emplace();
    draft = {.base = import_state.base,
             .name = import_state.name,
             .date = Date::from_iso(import_state.date),
             .last_date = Date::from_iso(import_state.last_date),
             .counting = import_state.counting,
             .colours = import_state.colours,
             .without_polls = import_state.without_polls,
             .pack = should_apply_,
             .save = should_save_,
             .allocation = import_state.allocation};
    for (const StoredTable& table : import_state.tables) {
      if (import_state.is_standalone(table)) continue;
      request.stored.push_back(table.key);
      draft.tables.push_back({{table.name, "", table.read}, table.kind});
      draft.tables.back().file.read.option_syntax = OptionSyntax::app;
    }
    if (!import_state.typed.empty())
      draft.tables.push_back({make_typed_poll_table(import_state.typed), "polls"});
  }
  send_request(app, request);
  sent_state_ = import_state;
  is_save_in_flight_ = should_save_;
  is_stale_ = false;
  is_waiting_ = true;
}

void ImportController::receive_draft(App& app) {
  const auto response = get_response<SendDraftRequest>(app);
  if (!response.is_new || !is_waiting_) return;
  is_waiting_ = false;
  if (!response.error.empty()) {
    error = response.error;
    should_save_ = false;
    return;
  }
  storage_error = response->storage_error;
  saved_state_ = sent_state_;
  if (response->merged) {
    // After a newer local change the revision stays old, so that the next draft merges again.
    if (!is_stale_) {
      saved_state_ = import_state = *response->merged;
      revision_ = response->revision;
    }
    is_stale_ = should_apply_ = true;
    return;
  }
  revision_ = response->revision;
  if (std::exchange(is_save_in_flight_, false)) should_save_ = false;
  reply = response->draft.value_or(msg::DraftReply{});
  if (is_stale_ || !reply->ok || reply->packed.empty()) return;
  std::string packed = std::exchange(reply->packed, {});
  should_apply_ = false;
  const bool is_listed = std::ranges::contains(app.host.elections, id_, &page::ElectionListing::id);
  // A new election waits until the user asks to see it.
  if (next_view_.empty() && !is_listed && (import_state.base.empty() || import_state.is_unmodified())) return;
  if (import_state.is_unmodified() && !import_state.base.empty()) {
    remove_stored_election(app);
  } else {
    import_state.applied = true;
    app.store_election(id_,
                       import_state.base.empty()
                           ? reply->name
                           : translate("{election} (with your data)", {{"election", reply->name}}),
                       std::move(packed));
    send_draft(app);
  }
  if (!next_subject_.empty()) app.state.options["subject"] = std::exchange(next_subject_, {});
  if (!next_view_.empty()) app.show_view(std::exchange(next_view_, {}));
}

}  // namespace hustings::ui::data
