#pragma once

// Making an election from tables, adding tables to one, and checking a folder.

#include "messages/election.hpp"

namespace hustings::msg {

struct DraftTable {
  UserFile file;
  std::string kind;  ///< as in election.json; empty to have it recognised
  HUSTINGS_FIELDS(file, kind)
};

struct ColumnPreview {
  std::string heading;
  std::string meaning;  ///< one of TablePreview::meanings or a party's id; empty if it is passed over
  std::vector<std::string> cells;  ///< the first few
  HUSTINGS_FIELDS(heading, meaning, cells)
};

struct LabelPreview {
  std::string label;
  std::string party;  ///< empty if it is passed over or unknown
  HUSTINGS_FIELDS(label, party)
};

/// How a table was read.
struct TablePreview {
  std::string name;
  std::string kind;     ///< empty if reading stopped before it
  std::string subject;  ///< its name as a rival or as odds
  int rows = 0;
  bool wide = false;   ///< it has a column for each party
  std::string values;  ///< what those columns hold
  std::vector<ColumnPreview> columns;
  std::vector<std::string> meanings;  ///< what a column of such a table can be
  std::vector<LabelPreview> labels;   ///< the parties that its rows name
  HUSTINGS_FIELDS(name, kind, subject, rows, wide, values, columns, meanings, labels)
};

struct ProblemInfo {
  std::string file;
  int row = 0;  ///< 0 for the whole file
  std::string column;
  std::string text;        ///< the whole message, with its place
  bool fault = true;       ///< otherwise a warning
  std::string choice;      ///< the field of Choices that would settle it
  std::string label;       ///< the seat or party that matched nothing
  std::string suggestion;  ///< the id of the nearest
  HUSTINGS_FIELDS(file, row, column, text, fault, choice, label, suggestion)
};

struct PollSummary {
  std::string key;  ///< for DraftRequest::without_polls
  std::string pollster;
  Date start;
  Date end;
  int sample = 0;
  PartyValues shares;
  std::optional<double> two_party;
  HUSTINGS_FIELDS(key, pollster, start, end, sample, shares, two_party)
};

struct DraftReply {
  bool ok = false;  ///< no problem is a fault, so there is an election
  std::string id;
  std::string name;
  std::string summary;
  std::vector<ProblemInfo> problems;
  std::vector<TablePreview> tables;  ///< one for each in the request
  std::vector<PartyInfo> parties;
  std::vector<PollSummary> polls;  ///< the latest national ones, newest first
  std::string packed;
  std::vector<UserFile> files;  ///< its folder, the tables' cells parted by tabs
  std::string counting;         ///< as in election.json
  HUSTINGS_FIELDS(ok, id, name, summary, problems, tables, parties, polls, packed, files, counting)
};

/// The rules of a new election with party lists, as "allocation" in election.json. Members that do not apply
/// to DraftRequest::counting are ignored.
struct DraftAllocation {
  ListMethod method = ListMethod::dhondt;
  double national_threshold = 0;
  double district_threshold = 0;
  int levelling_seats = 0;
  double levelling_threshold = 0;
  ListCompensation compensation = ListCompensation::overhang;
  int seats = 0;
  int exempting_wins = 0;
  double first_divisor = 1;
  std::map<std::string, double> party_thresholds;  ///< by party, a replacement for `national_threshold`
  HUSTINGS_FIELDS(method, national_threshold, district_threshold, levelling_seats, levelling_threshold,
                  compensation, seats, exempting_wins, first_divisor, party_thresholds)
};

/// Adds tables to an open election (`base`) or to a folder's, or with neither makes a new election of them.
/// Faults are listed in the reply, all at once.
struct DraftRequest {
  static constexpr std::string_view kOp = "draft";
  using Reply = DraftReply;
  std::string base;
  std::vector<UserFile> folder;
  std::vector<DraftTable> tables;
  std::string name;
  std::optional<Date> date;
  std::optional<Date> last_date;
  std::string counting;
  std::map<std::string, std::string> colours;  ///< by party id
  std::vector<std::string> without_polls;
  bool pack = false;  ///< fill in `packed`
  bool save = false;  ///< fill in `files`
  std::optional<DraftAllocation> allocation;
  HUSTINGS_FIELDS(base, folder, tables, name, date, last_date, counting, colours, without_polls, pack, save,
                  allocation)
};

}  // namespace hustings::msg
