// The columns of a wide table that hold one party's values each.

#include <algorithm>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

/// A table may give several sets of party columns, such as votes and then shares. One set is read.
void select_party_column_set(Sheet& sheet, const std::vector<QualifiedHeading>& headings) {
  const auto is_open = [&](std::size_t i) {
    return sheet.columns[i].role == ColumnRole::party_column && !sheet.columns[i].is_user_assigned;
  };
  std::size_t model = kNoColumn;
  std::size_t highest = 0;
  for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
    if (!is_open(i)) continue;
    const ColumnRole given = headings[i].value_role;
    std::size_t score =
        get_role_name(given) == sheet.file.read.values && given != ColumnRole::none ? 4 * kMaxColumns : 0;
    score += given == ColumnRole::probability || given == ColumnRole::votes ? 2
             : headings[i].qualifiers.empty()                               ? 1
                                                                            : 0;
    for (std::size_t j = 0; j < sheet.columns.size(); ++j) {
      score += is_open(j) && headings[j].qualifiers == headings[i].qualifiers ? 3 : 0;
    }
    if (score > highest) model = i;
    highest = std::max(highest, score);
  }
  sheet.party_column_role = find_role(sheet.file.read.values)
                                .value_or(model == kNoColumn ? ColumnRole::none : headings[model].value_role);
  std::vector<std::size_t> unused_columns;
  for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
    if (!is_open(i)) continue;
    bool is_duplicated = false;
    for (std::size_t j = 0; j < sheet.columns.size(); ++j) {
      if (j == i || sheet.columns[j].role != ColumnRole::party_column ||
          sheet.columns[j].parties != sheet.columns[i].parties)
        continue;
      is_duplicated = is_duplicated || sheet.columns[j].is_user_assigned ||
                      headings[j].qualifiers == headings[model].qualifiers;
      if (j < i && make_match_key(sheet.columns[j].heading) == make_match_key(sheet.columns[i].heading) &&
          !sheet.columns[j].is_user_assigned) {
        sheet.diagnostics.add_diagnostic(sheet.make_diagnostic(
            Sheet::kNoRow, i, concat("columns ", j + 1, " and ", i + 1, " have this heading."),
            {"Leave one out", ReadOption::columns, concat('#', i + 1), "ignore"}));
      }
    }
    // A year in one heading of a result or a poll may be part of the party's name.
    const bool in_set = headings[i].qualifiers == headings[model].qualifiers ||
                        ((is_result_kind(sheet.kind) || is_poll_kind(sheet.kind)) && !is_duplicated &&
                         headings[i].undated_qualifiers == headings[model].qualifiers);
    if (!in_set && (is_duplicated || !headings[i].qualifiers.empty())) unused_columns.push_back(i);
  }
  for (const std::size_t i : unused_columns) sheet.columns[i].role = ColumnRole::none;
  const auto other_ballot = std::ranges::find_if(unused_columns, [&](std::size_t i) {
    return headings[i].value_role == ColumnRole::votes && headings[model].value_role == ColumnRole::votes;
  });
  if (other_ballot == unused_columns.end()) return;
  sheet.add_warning(
      Sheet::kNoRow, kNoColumn,
      concat("has two sets of votes. Read columns such as ", quote_text(sheet.columns[model].heading),
             ", and not ", quote_text(sheet.columns[*other_ballot].heading), '.'),
      {"Read the others", ReadOption::columns, concat('*', trim_spaces(headings[model].qualifiers)),
       "ignore"});
}

/// Whether another column is headed with the party's name, or with its first word, and the same `qualifiers`,
/// and some row has a number in both.
bool has_rival_column(const Sheet& sheet, std::size_t column, PartyIndex party,
                      const std::string& qualifiers) {
  for (std::size_t other = 0; other < sheet.columns.size(); ++other) {
    const std::string& text = sheet.columns[other].heading;
    const QualifiedHeading heading =
        qualifiers.empty() ? QualifiedHeading{.name = text} : split_qualified_heading(text);
    if (other != column && heading.qualifiers == qualifiers &&
        (sheet.names.find_parties(heading.name, false) == std::vector{party} ||
         fold_text(sheet.names.contest.parties[party].name).starts_with(fold_text(heading.name) + ' ')) &&
        sheet.have_common_row(column, other))
      return true;
  }
  return false;
}

/// Whether no later column could hold a party's shares.
bool is_last_share_column(const Sheet& sheet, std::size_t column) {
  return std::ranges::none_of(std::span(sheet.columns).subspan(column + 1), [](const SheetColumn& it) {
    return it.is_numeric && (it.role == ColumnRole::none || it.role == ColumnRole::party_column);
  });
}

}  // namespace

void match_party_columns(Sheet& sheet) {
  const bool has_party_rows = std::ranges::contains(sheet.columns, ColumnRole::party, &SheetColumn::role);
  std::vector<QualifiedHeading> headings(sheet.columns.size());
  for (std::size_t i = 0; i < sheet.columns.size() && can_be_wide(sheet.kind); ++i) {
    SheetColumn& it = sheet.columns[i];
    if (it.is_user_assigned) {
      for (const auto& [heading, meaning] : sheet.file.read.columns) {
        if (it.role == ColumnRole::party_column &&
            std::ranges::contains(sheet.find_columns_by_heading(heading), i))
          it.parties = sheet.names.find_parties(meaning);
      }
      continue;
    }
    const bool short_heading = make_match_key(it.heading).size() <= 3 && it.role != ColumnRole::two_party;
    const bool may_be_name = short_heading || (it.is_numeric && is_ambiguous_party_name(it.heading));
    if (it.role != ColumnRole::none && it.role != ColumnRole::party_column && !may_be_name) continue;
    if (it.heading.empty()) continue;
    auto parties = sheet.find_known_party(it.heading);
    if (it.role != ColumnRole::none && it.role != ColumnRole::party_column && (!parties || has_party_rows))
      continue;
    const QualifiedHeading qualified = split_qualified_heading(it.heading);
    if (!qualified.qualifiers.empty() && sheet.names.find_parties(it.heading, false).empty() &&
        !sheet.file.read.parties.contains(it.heading)) {
      headings[i] = qualified;
      parties = sheet.find_known_party(qualified.name);
    }
    if (const auto party = sheet.names.find_abbreviated_party(qualified.name);
        !parties && party && it.is_numeric && !is_metadata_heading(qualified.name) &&
        !has_rival_column(sheet, i, *party, qualified.qualifiers)) {
      parties = {*party};
      if (qualified.value_role != ColumnRole::ignore)
        sheet.add_warning(Sheet::kNoRow, i,
                          concat("taken to be ", sheet.names.contest.parties[*party].name, '.'));
    }
    // Published tables of polls end with "O" for the others.
    if (!parties && is_poll_kind(sheet.kind) && it.heading == "O" && is_last_share_column(sheet, i))
      parties = sheet.find_known_party("Others");
    if (!parties && it.is_numeric && sheet.file.read.parties.contains("*") && !has_party_rows) {
      parties = sheet.names.find_parties(sheet.file.read.parties.at("*"));
    }
    if (headings[i].value_role == ColumnRole::two_party && !(parties && !parties->empty())) {
      if (qualified.name.empty() || !sheet.names.contest.blocs.empty())
        it.role = qualified.name.empty() ? ColumnRole::two_party : ColumnRole::none;
    } else if (parties && (parties->empty() || headings[i].value_role == ColumnRole::ignore)) {
      it.role = ColumnRole::ignore;
    } else if (parties && headings[i].value_role == ColumnRole::two_party) {
      const auto bloc = sheet.names.contest.find_bloc_index(parties->front());
      it.role = bloc == 0   ? ColumnRole::two_party
                : bloc == 1 ? ColumnRole::two_party_second
                            : ColumnRole::none;
    } else if (parties) {
      it.role = ColumnRole::party_column;
      it.parties = *parties;
    } else if (fold_text(headings[i].name) == "und" && sheet.kind == TableKind::polls) {
      it.role = ColumnRole::undecided;
    }
  }
  select_party_column_set(sheet, headings);
  sheet.rank_columns();
}

}  // namespace hustings
