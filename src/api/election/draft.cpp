#include "api/election/draft.hpp"

#include <algorithm>

#include "api/election/election_info.hpp"
#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "io/format/directory_writer.hpp"
#include "io/format/packed_file.hpp"
#include "io/format/stored_types.hpp"
#include "io/import/election_import.hpp"
#include "io/import/poll_tables.hpp"
#include "io/import/validation.hpp"
#include "model/parameters_file.hpp"
#include "report/words.hpp"

namespace hustings {
namespace {

std::string join_party_ids(const ElectionDefinition& contest, const std::vector<PartyIndex>& parties) {
  std::vector<std::string_view> ids;
  ids.reserve(parties.size());
  for (const PartyIndex party : parties) ids.push_back(contest.parties[party].id);
  return join_text(ids, "/");
}

msg::TablePreview make_table_preview(const Sheet& sheet) {
  constexpr std::size_t kRowsShown = 3;
  constexpr std::size_t kMostLabels = 150;
  const ElectionDefinition& contest = sheet.names.contest;
  msg::TablePreview shown{.name = sheet.file.name,
                          .subject = get_file_stem(sheet.file.name),
                          .rows = static_cast<int>(sheet.get_row_count()),
                          .wide = sheet.has_column(ColumnRole::party_column),
                          .values = std::string(get_role_name(sheet.party_column_role))};
  for (std::size_t i = 0; i < sheet.columns.size() && !sheet.columns[i].is_derived; ++i) {
    const SheetColumn& column = sheet.columns[i];
    const bool read = column.role != ColumnRole::ignore &&
                      !(shown.wide && column.role == ColumnRole::candidate) &&
                      (sheet.find_column(column.role) == i || column.role == ColumnRole::seat ||
                       column.role == ColumnRole::subarea);
    shown.columns.push_back({column.heading, column.role == ColumnRole::party_column
                                                 ? join_party_ids(contest, column.parties)
                                                 : std::string(read ? get_role_name(column.role) : "")});
    for (std::size_t row = 0; row < std::min(sheet.get_row_count(), kRowsShown); ++row)
      shown.columns.back().cells.emplace_back(sheet.table.get_cell(row, i));
  }
  for (const ColumnRole role : list_roles(sheet.kind)) {
    if (role != ColumnRole::ignore && role != ColumnRole::measure)
      shown.meanings.emplace_back(get_role_name(role));
  }
  for (const auto& [label, meaning] : sheet.party_labels) {
    if (shown.labels.size() < kMostLabels)
      shown.labels.push_back({label, join_party_ids(contest, meaning.parties)});
  }
  return shown;
}

std::vector<msg::PartyInfo> describe_draft_parties(const ElectionDefinition& contest) {
  std::vector<msg::PartyInfo> parties;
  for (PartyIndex index; index < contest.parties.size(); ++index) {
    const Party& party = contest.parties[index];
    parties.push_back({.id = party.id,
                       .name = get_local_name(contest, party),
                       .short_name = get_word(contest, party.id, "short_name", party.short_name),
                       .colour = party.colour,
                       .polled = contest.get_polling_group(index) == index});
    describe_polling_group(contest, index, parties.back());
  }
  return parties;
}

std::string make_poll_summary_key(const Poll& poll) { return poll.start.to_iso() + make_poll_key(poll); }

std::vector<msg::PollSummary> list_latest_polls(const Election& election) {
  constexpr std::size_t kMostListed = 120;
  std::vector<msg::PollSummary> lines;
  for (auto poll = election.polls.rbegin(); poll != election.polls.rend() && lines.size() < kMostListed;
       ++poll) {
    if (!election.definition.is_national_poll(*poll)) continue;
    lines.push_back({make_poll_summary_key(*poll),
                     poll->pollster,
                     poll->start,
                     poll->end,
                     poll->sample.value_or(0),
                     {},
                     poll->two_party});
    for (PartyIndex party; party < poll->shares.size(); ++party) {
      if (poll->shares[party])
        lines.back().shares[election.definition.parties[party].id] = *poll->shares[party];
    }
  }
  return lines;
}

std::string format_election_summary(const Election& election) {
  const ElectionDefinition& contest = election.definition;
  std::vector<std::string> parts = {
      translate(
          "{count, plural, one {# {district}} other {# {district_plural}}}",
          {{"count", contest.districts.size()}, {"district", get_term(contest, ElectoralTerm::district)}}),
      translate("{count, plural, one {# party} other {# parties}}", {{"count", contest.parties.size()}}),
      translate("{count, plural, one {# poll} other {# polls}}", {{"count", election.polls.size()}})};
  if (!election.external_forecasts.empty())
    parts.push_back(translate("{count, plural, one {# other forecast} other {# other forecasts}}",
                              {{"count", election.external_forecasts.size()}}));
  if (!election.odds.empty())
    parts.push_back(translate("{count, plural, one {# set of odds} other {# sets of odds}}",
                              {{"count", election.odds.size()}}));
  if (election.result) parts.push_back(translate("its result"));
  return translate("{election}, on {date}, has {contents}.", {{"election", get_election_name(contest)},
                                                              {"date", localise_date(contest.date)},
                                                              {"contents", localise_list(parts)}});
}

ListAllocation make_draft_allocation(const msg::DraftAllocation& rules, bool is_mixed_member) {
  // The enumerators of the messages are in the same order as the domain's.
  ListAllocation allocation{.rule = {static_cast<ApportionmentMethod>(rules.method), rules.first_divisor},
                            .national_threshold = rules.national_threshold};
  if (is_mixed_member) {
    allocation.compensation = static_cast<Compensation>(rules.compensation);
    allocation.chamber_seats = rules.seats;
    allocation.exempting_wins = rules.exempting_wins;
  } else {
    allocation.district_threshold = rules.district_threshold;
    allocation.levelling_seats = rules.levelling_seats;
    allocation.levelling_threshold = rules.levelling_seats > 0 ? rules.levelling_threshold : 0;
  }
  return allocation;
}

ElectionImportOptions make_import_options(const msg::DraftRequest& request) {
  ElectionImportOptions draft{.name = request.name, .date = request.date, .last_date = request.last_date};
  if (!request.counting.empty()) {
    const auto names = split_text(enum_names(StoredCounting{}), ',');
    const auto found = std::ranges::find(names, request.counting);
    if (found == names.end())
      throw_input_error("The counting must be one of ", enum_names(StoredCounting{}), ", not ",
                        quote_text(request.counting), '.');
    draft.system = convert_to<ElectoralSystem>(static_cast<StoredCounting>(found - names.begin()));
    if (draft.system.lists)
      draft.system.lists = make_draft_allocation(request.allocation.value_or(msg::DraftAllocation{}),
                                                 draft.system.is_mixed_member());
  }
  for (const msg::DraftTable& table : request.tables) {
    draft.files.push_back(table.file);
    draft.kinds.push_back(find_table_kind(table.kind));
    if (!table.kind.empty() && !draft.kinds.back())
      throw_input_error("A table's kind must be one of ", enum_names(TableKind{}), ", not ",
                        quote_text(table.kind), '.');
  }
  return draft;
}

void remove_polls(Election& election, const std::vector<std::string>& keys) {
  if (keys.empty()) return;
  std::erase_if(election.polls,
                [&](const Poll& poll) { return std::ranges::contains(keys, make_poll_summary_key(poll)); });
}

/// Replaces each setting of an existing election that `request` gives. `system` is that of
/// `request.counting`.
void apply_settings(ElectionDefinition& definition, const msg::DraftRequest& request,
                    const ElectoralSystem& system) {
  if (!request.name.empty()) definition.name = request.name;
  if (request.date && request.date != definition.date) {
    definition.date = *request.date;
    definition.date_assumed = false;
  }
  if (request.last_date) definition.earlier_results.front().date = *request.last_date;
  if (!request.counting.empty() && !definition.system.lists) {
    definition.system = system;
    add_default_blocs(definition);
  }
}

/// Applies the user's colours, thresholds and removed polls, and then validates the whole election.
void apply_edits_and_validate(Election& election, const msg::DraftRequest& request) {
  for (Party& party : election.definition.parties) {
    if (request.colours.contains(party.id)) party.colour = request.colours.at(party.id);
  }
  for (const auto& [label, threshold] : request.allocation.value_or(msg::DraftAllocation{}).party_thresholds)
    election.definition.parties[find_party(election.definition, label)].threshold = threshold;
  remove_polls(election, request.without_polls);
  validate_election(election, election.definition.name);
  list_polling_misses(election);  // rejects faulty parameters
}

}  // namespace

msg::DraftReply answer_draft(Session& session, const msg::DraftRequest& request) {
  msg::DraftReply reply;
  Diagnostics problems;
  ElectionImportOptions plan = make_import_options(request);
  if (!request.base.empty()) plan.base = session.get_election(request.base);
  if (!request.folder.empty()) plan.base = load_election_directory(request.folder, problems);
  if (plan.base) remove_polls(*plan.base, request.without_polls);  // so that a corrected copy is no duplicate
  if (plan.base) apply_settings(plan.base->definition, request, plan.system);
  for (const UserFile& file : plan.files) reply.tables.push_back({.name = file.name});
  const auto observe_sheet = [&](const Sheet& sheet) {
    *std::ranges::find(reply.tables, sheet.file.name, &msg::TablePreview::name) = make_table_preview(sheet);
    reply.parties = describe_draft_parties(sheet.names.contest);
  };
  std::optional<Election> election =
      problems.get_error_count() == 0 ? import_election(plan, problems, observe_sheet) : std::nullopt;
  for (std::size_t i = 0; i < plan.kinds.size(); ++i)
    reply.tables[i].kind = plan.kinds[i] ? get_table_kind_name(*plan.kinds[i]) : "";
  try {
    if (election) apply_edits_and_validate(*election, request);
  } catch (const InputError& error) {
    problems.add_thrown_error("", error.what());
  }
  for (const bool faults : {true, false}) {
    for (const Diagnostic& it : problems.get_all()) {
      if (it.is_error == faults)
        reply.problems.push_back(
            {it.file, it.row, it.column, it.format_text(), it.is_error, it.option, it.label, it.suggestion});
    }
  }
  reply.ok = election && problems.get_error_count() == 0;
  if (!reply.ok) return reply;
  reply.id = election->definition.id;
  reply.name = election->definition.name;
  reply.counting = split_text(enum_names(StoredCounting{}), ',')
                       .at(static_cast<std::size_t>(convert_to<StoredCounting>(election->definition.system)));
  reply.summary = format_election_summary(*election);
  reply.parties = describe_draft_parties(election->definition);
  reply.polls = list_latest_polls(*election);
  if (request.pack) reply.packed = pack_election(*election);
  if (request.save) reply.files = write_election_directory(*election);
  return reply;
}

std::string report_draft(const Session& /*session*/, const msg::DraftRequest& /*request*/,
                         const msg::DraftReply& reply) {
  std::string text;
  for (const msg::TablePreview& table : reply.tables) {
    if (table.kind.empty()) continue;
    std::vector<std::string> meanings;
    for (const msg::ColumnPreview& column : table.columns) {
      if (!column.meaning.empty())
        meanings.push_back(make_match_key(column.heading) == make_match_key(column.meaning)
                               ? column.meaning
                               : concat(quote_text(column.heading), " as ", column.meaning));
    }
    text += concat(table.name, ": read as ", table.kind,
                   table.columns.empty() ? "" : ", " + format_count(table.rows, "row"),
                   meanings.empty() ? "" : ", using " + format_list(meanings), ".\n");
  }
  std::size_t faults = 0;
  for (const msg::ProblemInfo& problem : reply.problems) {
    text += concat(problem.fault ? "Fault: " : "Warning: ", problem.text, '\n');
    faults += problem.fault ? 1 : 0;
  }
  const std::size_t warnings = reply.problems.size() - faults;
  return concat(text, text.empty() ? "" : "\n", reply.summary, reply.ok ? " " : "",
                faults == 0 ? "No faults" : format_count(faults, "fault"), ", ",
                warnings == 0 ? "no warnings" : format_count(warnings, "warning"), ".\n");
}

}  // namespace hustings
