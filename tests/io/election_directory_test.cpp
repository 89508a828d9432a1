#include <array>
#include <random>
#include <set>

#include "io/format/directory_writer.hpp"
#include "io/format/packed_file.hpp"
#include "io/import/election_import.hpp"
#include "io/import/hex_layout.hpp"
#include "io/import/poll_tables.hpp"
#include "json/codec.hpp"
#include "support/synthetic_election.hpp"
#include "table_helpers.hpp"

namespace hustings {
namespace {

/// An election with something in every field, and awkward text wherever there is text.
Election make_fully_populated_election(unsigned seed) {
  std::mt19937 random(seed);
  const auto draw_index = [&](std::size_t count) { return static_cast<std::size_t>(random() % count); };
  const auto draw_share = [&] { return static_cast<double>(1 + draw_index(999)) / 1000; };
  const auto draw_party = [&] { return PartyIndex(draw_index(4)); };
  const auto draw_text = [&] {
    const std::vector<std::string> awkward = {"Ó Súilleabháin", "=1+1", "a, \"b\"; c", "<b>",
                                              "東京",           "-",    "12.345"};
    return awkward[draw_index(awkward.size())];
  };
  Election election = make_synthetic_election(
      {.seats = 5 + draw_index(20),
       .polls = 6,
       .system = std::array{kPluralitySystem, kPreferentialSystem, kOptionalPreferentialSystem}[seed % 3],
       .seed = seed});
  ElectionDefinition& contest = election.definition;
  contest.called = contest.date - 30;
  contest.family = draw_text();
  contest.government = {{draw_party()}, contest.date - 900, {draw_party()}};
  contest.parties[3].kind = PartyKind::other;
  contest.parties[2] = {"p2",      "Party 2",        draw_text(), "#a0b1c2",
                        {"Third"}, PartyKind::party, true,        PartyIndex(1)};
  contest.regions[1].apart = true;
  contest.regions[2].polled = false;
  contest.parties[0].deputy_speakers = 2;
  contest.deadlock_rule = draw_text();
  election.transitions = {{contest.date - 9, PartyIndex(1), {0.1, 0.6, 0.2, 0.05}}};
  contest.districts[1].parent = DistrictIndex(4);
  election.result = ElectionResult{contest.name, contest.date, contest.earlier_results[0].districts};
  ExternalForecast rival{
      "Rival " + draw_text(),    contest.date - 3,
      {"T", "P", "CC0"},         {},
      {3, std::nullopt, 1.5, 0}, {PartyIndex(0), PartyIndex(1), PartyIndex(2), PartyIndex(3)}};
  Odds odds{.name = "Bookmaker"};
  for (DistrictIndex index; index < contest.districts.size(); ++index) {
    District& seat = contest.districts[index];
    seat.name += ' ' + draw_text();
    seat.aliases = {concat("Old ", index.value, "x")};
    seat.seat_count = 1 + static_cast<int>(draw_index(3));
    seat.continuity = draw_share();
    if (draw_index(2) == 0) seat.retiring = draw_party();
    if (draw_index(2) == 0)
      seat.hex = {static_cast<int>(draw_index(40)) - 20, static_cast<int>(index.value) - 9};
    seat.traits[1] = index > 0 && draw_index(3) == 0 ? std::nullopt : std::optional(draw_share() * 50);
    seat.candidates[1] = {PartyIndex(1),      draw_text(),        true,
                          draw_index(2) == 0, draw_index(2) == 0, draw_party()};
    seat.candidates[3].name = draw_text();  // an anonymous one might be divided into several
    DistrictResult& result = election.result->districts[index];
    result.votes[0] = {PartyIndex(0), 1 + 20 * draw_share(), draw_text()};
    result.two_party = draw_share();
    result.final_pair = {{PartyIndex(1), 900, draw_text()}, {PartyIndex(0), 800}};
    result.transfers = {
        {PartyIndex(3), {{PartyIndex(0), 5}, {PartyIndex(1), 7}}, static_cast<double>(draw_index(3))}};
    result.declared_at = 1300 + static_cast<int>(draw_index(900));
    if (index > 0 && draw_index(4) == 0) result.winner.reset();
    const double chance = draw_share();
    rival.districts.push_back(draw_index(5) == 0
                                  ? ExternalDistrictForecast{}
                                  : ExternalDistrictForecast{{chance, 0, 1 - chance, 0},
                                                             {0.4, 0.3, 0.2, draw_share() / 10},
                                                             draw_party(),
                                                             draw_share()});
    odds.districts.push_back({{draw_party(), 1 + draw_share() / 4}, {draw_party(), 2 + 4 * draw_share()}});
    election.outlines.push_back({index, {{0, 0, 9, static_cast<int>(draw_index(50)), 3, 70, 0, 0}}});
  }
  election.external_forecasts = {rival};
  election.odds = {odds};
  for (Poll& poll : election.polls) {
    poll.shares = {draw_share() / 3, draw_share() / 3, draw_index(2) == 0 ? std::nullopt : std::optional(0.2),
                   0.1};
    poll.undecided = draw_share() / 10;
    poll.two_party = draw_share();
  }
  contest.history = {{"2026",
                      "",
                      contest.date - 1461,
                      contest.date - 1500,
                      contest.government,
                      {0.4, 0.35, std::nullopt, 0.1},
                      0.52,
                      {election.polls[0]}}};
  contest.history[0].polls[0].start = contest.history[0].polls[0].end = contest.date - 1470;
  election.polls[1].district = DistrictIndex(2);
  election.polls[2].regions = {RegionIndex(0), RegionIndex(2)};
  election.polls[3].whole_country = true;
  sort_polls_by_end_date(election.polls);
  election.byelections = {{DistrictIndex(1),
                           contest.date - 400,
                           draw_share(),
                           {.winner = draw_party(), .votes = {{draw_party(), 700, draw_text()}}}}};
  contest.districts[0].candidates[1].leader = true;
  election.changes = {
      {DistrictIndex(1), contest.date - 20, ChangeKind::byelection, draw_party(), draw_text()},
      {DistrictIndex(2), contest.date - 10, ChangeKind::retirement}};
  election.sources = {rival.source};
  election.notes = {draw_text()};
  election.areas = {{"GB", "national"}};
  election.parameters = R"({"format": 1})";
  return election;
}

TEST(Saving, ThenLoadingADirectoryLosesNothing) {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    const Election election = make_fully_populated_election(seed);
    std::string warnings;
    ASSERT_TRUE(load_or_throw(write_election_directory(election), &warnings) == election) << seed;
    EXPECT_EQ(warnings, "");
  }
}

TEST(Packing, ThenUnpackingLosesNothing) {
  for (unsigned seed = 1; seed <= 12; ++seed)
    EXPECT_TRUE(unpack_election(pack_election(make_fully_populated_election(seed)), "p") ==
                make_fully_populated_election(seed))
        << seed;
}

TEST(Packing, RejectsWhatTheModelCouldNotTrust) {
  const auto is_rejected = [](void (*damage)(Election&)) {
    Election election = make_fully_populated_election(1);
    damage(election);
    return capture_input_error([&] { unpack_election(pack_election(election), "p.json"); });
  };
  EXPECT_THAT(
      is_rejected([](Election& it) { it.definition.districts[0].candidates[0].party = PartyIndex(9); }),
      has_substrings({"p.json", "\"s0\"", "unknown party"}));
  EXPECT_THAT(is_rejected([](Election& it) { it.definition.districts[1].candidates.clear(); }),
              has_substrings({"no candidates"}));
  EXPECT_THAT(is_rejected([](Election& it) { it.definition.earlier_results[0].districts.pop_back(); }),
              has_substrings({"wrong number of seats"}));
  EXPECT_THAT(is_rejected([](Election& it) { it.polls[0].shares.emplace_back(0.1); }),
              has_substrings({"wrong number of shares"}));
  EXPECT_THAT(is_rejected([](Election& it) { it.definition.parties[0].colour = "red\"/>"; }),
              has_substrings({"#rrggbb"}));
  EXPECT_THAT(
      capture_input_error([] { unpack_election(R"({"hustings": "packed election", "format": 3})", "p"); }),
      has_substrings({"format 3", "Update"}));
  EXPECT_THAT(capture_input_error([] {
                unpack_election(pack_election(make_fully_populated_election(1)).substr(0, 500), "p");
              }),
              has_substrings({"not valid JSON"}));
}

TEST(Directories, ListEveryFaultAtOnce) {
  Diagnostics problems;
  const auto files = make_small_directory(
      R"(, {"kind": "result", "file": "t.csv"}, {"kind": "odds", "file": "gone.csv"}, {"kind": "odds", "file": "no.csv", "optional": true})",
      {make_csv_file("seat,party,votes\nS1,lab,many\nS2,Labuor,5\nYnys Man,lab,5")});
  EXPECT_FALSE(load_election_directory(files, problems));
  EXPECT_EQ(problems.get_error_count(), 4U);
  EXPECT_THAT(capture_input_error([&] { problems.throw_if_errors(); }),
              has_substrings({"t.csv, row 2, column \"votes\"", "row 3, column \"party\"",
                              "row 4, column \"seat\"", "gone.csv"}));
}

TEST(Directories, RejectATableWhoseSeatsAreAllBlank) {
  const auto files =
      make_small_directory(R"(, {"kind": "result", "file": "t.csv"})", {make_csv_file("seat,winner\n,lab")});
  EXPECT_THAT(capture_input_error([&] { load_or_throw(files); }), has_substrings({"t.csv has no seats"}));
}

TEST(Directories, RejectANewerFormatAndUnknownFields) {
  EXPECT_THAT(
      capture_input_error([] { load_or_throw({{"election.json", R"({"format": 3, "novelty": 1})"}}); }),
      has_substrings({"format 3", "Update"}));
  EXPECT_THAT(capture_input_error(
                  [] { load_or_throw(make_small_directory(R"(, {"kind": "pols", "file": "t.csv"})")); }),
              has_substrings({"tables[2].kind", "pols"}));
}

TEST(Directories, RejectWhatIsPastALimit) {
  const auto with_last = [](const std::string& text) {
    return capture_input_error([&] {
      load_or_throw(
          {{"election.json",
            R"({"format": 1, "name": "N", "date": "2030-01-01", "parties": [{"id": "a"}, {"id": "b"}], "tables": [{"kind": "earlier", "file": "t.csv"}]})"},
           make_csv_file(text)});
    });
  };
  std::string seats = "seat,a,b\n";
  for (std::size_t seat = 0; seat <= kMaxDistricts; ++seat) seats += concat("s", seat, ",2,1\n");
  EXPECT_THAT(with_last(seats), has_substrings({"limit of 10,000 seats"}));
  EXPECT_THAT(with_last("seat" + std::string(kMaxColumns, ',') + "x"),
              has_substrings({"limit of 1,000 columns"}));
  EXPECT_THAT(capture_input_error([] { load_or_throw({{"election.json", std::string(100, '[')}}); }),
              has_substrings({"limit of 64 levels"}));
}

TEST(Directories, WithoutCandidatesTheLastPartiesStandAgain) {
  const District seat = load_or_throw(make_small_directory()).definition.districts[1];
  ASSERT_EQ(seat.candidates.size(), 3U);
  EXPECT_EQ(std::ranges::find(seat.candidates, true, &Candidate::incumbent)->party, 1U);
}

TEST(Maps, HexJsonRowsRunUpAndGeoJsonNorthIsAtTheTop) {
  const Election election = load_or_throw(make_small_directory(
      R"(, {"kind": "hexes", "file": "h.json"}, {"kind": "outlines", "file": "g.json"})",
      {{"h.json",
        R"({"layout": "odd-r", "hexes": {"S1": {"q": 4, "r": 3}, "X": {"n": "Ynys Mon", "q": 4, "r": 2}}})"},
       {"g.json",
        R"({"features": [{"properties": {"n": 1, "code": "S2"}, "geometry": {"type": "Polygon", "coordinates": [[[0, 59], [2, 59], [0, 61], [0, 59]]]}}]})"}}));
  EXPECT_EQ(election.definition.districts[0].hex->row + 1, election.definition.districts[1].hex->row);
  EXPECT_EQ(election.outlines.at(0).district, 1U);
  // At 60 degrees north, a degree of longitude is half one of latitude.
  EXPECT_THAT(election.outlines[0].rings[0], testing::ElementsAre(0, 8000, 4000, 8000, 0, 0, 0, 8000));
}

TEST(Layout, GivesEachSeatItsOwnCellInACompactCluster) {
  for (const std::size_t seats : {1, 7, 59, 650}) {
    ElectionDefinition contest =
        make_synthetic_election({.seats = seats, .regions = std::min<std::size_t>(seats, 5)}).definition;
    contest.districts[0].hex = Hex{3, 3};
    const std::vector<Hex> hexes = compute_hex_layout(contest);
    std::set<std::pair<int, int>> cells;
    for (const Hex hex : hexes) cells.emplace(hex.column, hex.row);
    EXPECT_EQ(cells.size(), seats);
    EXPECT_EQ(hexes[0].column, 3);
    const auto [top, bottom] = std::ranges::minmax(hexes, {}, &Hex::row);
    EXPECT_LE((cells.rbegin()->first - cells.begin()->first) * (bottom.row - top.row), 3 * seats + 40);
  }
}

TEST(NewElections, AreMadeOfLooseTablesInAnyOrder) {
  ElectionImportOptions options{
      .date = parse_iso_date("2030-06-01"),
      .files = {
          make_csv_file("Date,Firm,Lab,Con,Grn,Pirates\n1 May 2030,A,38,36,10,6", {}, "a.csv"),
          make_csv_file("Riding,Median age\nAyr,40\nBath,52", {}, "b.csv"),
          make_csv_file("Riding,Labour,Conservative,Green\nAyr,500,400,100\nBath,300,600,100", {}, "c.csv")}};
  Diagnostics problems;
  const auto election = import_election(options, problems, {});
  problems.throw_if_errors();
  EXPECT_THAT(options.kinds, testing::ElementsAre(TableKind::polls, TableKind::traits, TableKind::earlier));
  EXPECT_EQ(election->definition.parties[0].name, "Conservative");
  EXPECT_THAT(election->polls.at(0).shares, testing::ElementsAre(0.36, 0.38, 0.1, 0.06));
  EXPECT_EQ(election->definition.districts[0].candidates.size(), 4U);
}

TEST(NewElections, AskWhetherAnUnknownColumnIsAnOldPartyRenamed) {
  ElectionImportOptions options{
      .files = {make_csv_file("seat,Labour,Conservative\nAyr,500,400", {}, "last.csv"),
                make_csv_file("date,Labour,Tories\n2020-05-01,50,45", {}, "polls.csv")}};
  Diagnostics problems;
  import_election(options, problems, {});
  EXPECT_THAT(capture_input_error([&] { problems.throw_if_errors(); }),
              has_substrings({"--party \"Tories=Conservative\""}));
  options.files[1].read.parties["Tories"] = "Conservative";
  Diagnostics none;
  EXPECT_THAT(import_election(options, none, {})->polls.at(0).shares, testing::ElementsAre(0.5, 0.45));
}

}  // namespace
}  // namespace hustings
