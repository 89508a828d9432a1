#pragma once

// Opening an election, and what is fixed about it.

#include "base/user_file.hpp"
#include "messages/scenario.hpp"

namespace hustings::msg {

struct PartyInfo {
  std::string id;
  std::string name;
  std::string short_name;
  std::string colour;
  std::string kind;  ///< party, independent, other or speaker
  bool abstains = false;
  bool polled = false;                       ///< has a national vote of its own, which a scenario can set
  std::string noun;                          ///< what a sentence calls it
  bool votes_in_chamber = true;              ///< false for a speaker and for a party that abstains
  std::map<std::string, std::string> forms;  ///< the grammatical forms of `noun`
  std::vector<std::string> polled_with;      ///< the ids of the parties that polls count within it
  std::string polled_name;                   ///< a short name for it and those together
  HUSTINGS_FIELDS(id, name, short_name, colour, kind, abstains, polled, noun, votes_in_chamber, forms,
                  polled_with, polled_name)
};

struct BlocInfo {
  std::string id;
  std::string name;
  std::vector<std::string> parties;
  std::string noun;                          ///< what a sentence calls it
  std::map<std::string, std::string> forms;  ///< the grammatical forms of `noun`
  HUSTINGS_FIELDS(id, name, parties, noun, forms)
};

struct RegionInfo {
  std::string id;
  std::string name;
  HUSTINGS_FIELDS(id, name)
};

struct SeatInfo {
  std::string id;
  std::string name;
  std::string search;  ///< its names and code folded to plain lower-case words
  int region = 0;      ///< an index into ElectionInfo::regions
  int weight = 1;
  int column = 0;  ///< hexagons point upwards, rows run down, and odd rows sit half a cell right
  int row = 0;
  std::string held_by;                   ///< the last winner, real or notional; empty if unknown
  std::string winner;                    ///< empty before the result
  std::optional<PartySeats> last_seats;  ///< where lists share its seats: the earlier votes, by today's rules
  std::optional<PartySeats> result_seats;  ///< likewise, once there is a result
  HUSTINGS_FIELDS(id, name, search, region, weight, column, row, held_by, winner, last_seats, result_seats)
};

struct SourceInfo {
  std::string title;
  std::string publisher;
  std::string licence;
  HUSTINGS_FIELDS(title, publisher, licence)
};

struct ElectionInfo {
  std::string election;  ///< the key by which later requests name it
  std::string id;
  std::string name;
  Date date;
  bool date_assumed = false;
  Date earliest_as_of;
  Date default_as_of;
  bool preferential = false;
  std::string unit;
  bool has_parliament = true;  ///< false where the winners form no chamber, as in an electoral college
  int total = 0;               ///< the seats' weights together, and any list seats of the nominal chamber
  int majority = 0;            ///< more than half of them
  std::vector<PartyInfo> parties;
  std::vector<BlocInfo> blocs;
  std::vector<RegionInfo> regions;
  std::vector<SeatInfo> seats;
  PartyValues last_seats;
  PartyValues last_vote;
  PartyValues result_seats;  ///< empty before the result
  PartyValues result_vote;
  std::optional<double> result_two_party;
  bool lean = false;  ///< packed without rivals, odds, outlines, counts and earlier elections' polls
  bool has_outlines = false;
  int timed_declarations = 0;       ///< seats whose declaration can be replayed
  std::vector<std::string> misses;  ///< earlier elections whose polling miss a scenario can repeat
  std::vector<SourceInfo> sources;
  std::vector<std::string> notes;
  std::string locale;  ///< its readers' language, which is the default; empty for English
  std::map<std::string, std::map<std::string, std::string>> terms;  ///< its own terms in the active locale
  /// Present where party lists share seats. `last_seats` and `result_seats` then follow from the votes by
  /// these rules, and with two ballots `last_vote` and `result_vote` are the list vote.
  std::optional<ListSystemInfo> lists;
  std::vector<BlocInfo> coalitions;  ///< the combinations that might govern; they may overlap
  std::optional<Date> first_poll;    ///< the day on which the earliest poll ended
  HUSTINGS_FIELDS(election, id, name, date, date_assumed, earliest_as_of, default_as_of, preferential, unit,
                  has_parliament, total, majority, parties, blocs, regions, seats, last_seats, last_vote,
                  result_seats, result_vote, result_two_party, lean, has_outlines, timed_declarations, misses,
                  sources, notes, locale, terms, lists, coalitions, first_poll)
};

/// Opens a packed election, or a directory's files, under the key `election`, replacing any that had it.
struct OpenRequest {
  static constexpr std::string_view kOp = "open";
  using Reply = ElectionInfo;
  std::string election;
  std::string packed;
  std::string file = "the packed election";  ///< what to call it in a message
  std::vector<UserFile> files;
  bool seats = true;  ///< if false, the reply's `seats` may be empty
  HUSTINGS_FIELDS(election, packed, file, files, seats)
};

struct PackReply {
  std::string packed;
  std::string id;
  std::string name;
  std::string family;
  Date date;
  bool listed = true;
  bool past = false;  ///< it has a result
  HUSTINGS_FIELDS(packed, id, name, family, date, listed, past)
};

/// Packs a directory's files or, without any, an open election.
struct PackRequest {
  static constexpr std::string_view kOp = "pack";
  using Reply = PackReply;
  std::string election;
  std::vector<UserFile> files;
  bool lean = false;
  HUSTINGS_FIELDS(election, files, lean)
};

/// A faulty row of a live results table. Its seat is omitted from `DeclaredReply::declared`.
struct HeldBackRow {
  std::string seat;  ///< an id; empty if the row names no known seat
  int row = 0;       ///< from 1; 0 if the fault is in the seat's rows together
  std::string text;
  HUSTINGS_FIELDS(seat, row, text)
};

struct DeclaredReply {
  std::vector<DeclaredSeat> declared;
  std::vector<HeldBackRow> held_back;
  HUSTINGS_FIELDS(declared, held_back)
};

/// Reads a table of the results so far: `seat,party,votes`, or `seat,winner`.
struct DeclaredRequest {
  static constexpr std::string_view kOp = "declared";
  using Reply = DeclaredReply;
  std::string election;
  UserFile file;
  bool list_ballot = false;  ///< the table is a mixed-member system's second ballot: `region,party,votes`
  HUSTINGS_FIELDS(election, file, list_ballot)
};

struct CloseRequest {
  static constexpr std::string_view kOp = "close";
  using Reply = EmptyReply;
  std::string election;
  HUSTINGS_FIELDS(election)
};

struct SeatOutline {
  int seat = 0;
  std::vector<std::vector<int>> rings;  ///< x0, y0, x1, y1..., with y down the page
  HUSTINGS_FIELDS(seat, rings)
};

struct OutlinesReply {
  std::vector<SeatOutline> outlines;
  HUSTINGS_FIELDS(outlines)
};

struct OutlinesRequest {
  static constexpr std::string_view kOp = "outlines";
  using Reply = OutlinesReply;
  std::string election;
  HUSTINGS_FIELDS(election)
};

}  // namespace hustings::msg
