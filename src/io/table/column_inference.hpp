#pragma once

// The steps by which a Sheet infers what its headings leave open.

#include "io/table/sheet.hpp"

namespace hustings {

/// Whether the kind holds districts' results: an earlier election's, this one's, or by-elections'.
bool is_result_kind(TableKind kind);
/// Whether it holds those or list votes.
bool is_vote_kind(TableKind kind);
bool is_poll_kind(TableKind kind);
/// Whether a table of this kind may have a column for each party.
bool can_be_wide(TableKind kind);

enum class FigureSource { unstated, prediction, outcome };

struct SourcedHeading {
  FigureSource source = FigureSource::unstated;
  std::string stem;  ///< the heading's other words
};

SourcedHeading split_sourced_heading(std::string_view heading);
/// The last word of a folded heading that is a year.
std::optional<int> find_heading_year(std::string_view heading);

/// Whether a sample of the rows names no district twice.
bool has_distinct_districts(const Sheet& sheet);

/// Gives each candidate a row, in a table that repeats a block of columns: "Party 1, Votes 1, Party 2...".
void unpivot_candidate_blocks(CellTable& table, TableKind kind);
/// Of several columns of parties in a table of winners, keeps the one that the table's kind needs.
void select_winner_column(Sheet& sheet);
/// Reduces each cell of the winner column, such as "Red gain from Blue", to its party.
void extract_winner_labels(Sheet& sheet);
/// Where some headings mark predictions and others outcomes, keeps those that the table's kind holds.
void select_column_source(Sheet& sheet);
/// Adds a column of districts to a result that has none, where party lists share one national district.
void add_national_district_column(Sheet& sheet);
/// Of a result's or forecast's columns that differ only in a year, keeps those of the latest year that its
/// kind allows.
void select_heading_year(Sheet& sheet);
/// Of a forecast's or market's columns that give one figure at several times, keeps the latest.
void select_latest_figures(Sheet& sheet);
/// Removes from `columns` each one whose heading marks an earlier time than another's.
void remove_earlier_columns(const Sheet& sheet, std::vector<std::size_t>& columns);
/// Adds a party column to a table whose candidates' cells end with their party.
void extract_party_from_names(Sheet& sheet);
/// Selects, by their values, the column of each candidate's votes, or one for each stage of a count.
void select_vote_columns(Sheet& sheet);
/// Matches headings to the parties known so far, and keeps one set of party columns.
void match_party_columns(Sheet& sheet);
/// Identifies the party, value and winner columns of a long table whose headings are unknown.
void infer_roles_from_values(Sheet& sheet);

}  // namespace hustings
