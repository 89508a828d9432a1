#include "io/import/single_tables.hpp"

#include "base/text_folding.hpp"
#include "table_helpers.hpp"

namespace hustings {
namespace {

using testing::DoubleEq;
using testing::DoubleNear;
using testing::ElementsAre;

/// Each seat's winner and the probability that the forecast gave it, as "A lab 0.60".
struct ScoredPair {
  ScoredPair(const UserFile& forecast, const UserFile& results) {
    std::vector<std::string> said;
    const Election election = read_forecast_and_result(forecast, results, said);
    std::map<std::string, std::string> by_seat;
    for (DistrictIndex seat; seat < election.definition.districts.size(); ++seat) {
      const auto winner = election.result->districts[seat].winner;
      by_seat[fold_text(election.definition.districts[seat].name)] =
          winner ? fold_text(election.definition.parties[*winner].id) + ' ' +
                       format_fixed(election.external_forecasts[0].districts[seat].win[*winner], 3)
                 : "none";
    }
    for (const auto& [name, mark] : by_seat) text += concat(text.empty() ? "" : "; ", name, ' ', mark);
    for (const std::string& warning : said) warnings += warning + '\n';
  }

  std::string text;
  std::string warnings;
};

UserFile make_forecast_file() {
  return make_csv_file("seat,party,probability\nAyr,Lab,0.6\nAyr,Con,0.4\nBath,Lab,0.25\nBath,Con,0.75\n");
}
UserFile make_winners_file() { return make_csv_file("seat,winner\nAyr,Lab\nBath,Lab\n", {}, "r.csv"); }
constexpr std::string_view kExpectedSummary = "ayr lab 0.600; bath lab 0.250";

TEST(Forecasts, ReadTheSameInAnyShapeOrOrder) {
  for (const char* text : {
           "seat,Lab,Con\nAyr,0.6,0.4\nBath,0.25,0.75",
           "Con,Lab,Constituency\n75%,25%,Bath\n40%,60%,Ayr ",
           "SEAT,CON,LAB\nAYR,40,60\nBATH,75,25",
           ("My forecast\nMade 1 May,by me\n\nseat,Lab,Con\n\nAyr,0`6,0`4\nBath,0`25,0`75\n"
            "Total,0`85,1`15\nSource: me, mostly"),
           "Probability (%),Party,Seat\n75,Con,Bath\n60,Lab,Ayr\n25,Lab,Bath\n40,Con,Ayr",
           ",seat,comment,electorate,prob_Lab,prob_Con\n0,Ayr,close,70000,.6,.4\n1,Bath,safe,65000,.25,.75",
           "Wahlkreis,Liste,Wert\nAyr,Lab,0.6\nAyr,Con,0.4\nBath,Lab,0.25\nBath,Con,0.75",
           "seat,Lab,Con,winner,was\nAyr,60%,40%,Lab,Con\nBath,25%,75%,Con,Con",
           "seat,Lab,Con,Green\nAyr,0.6,0.4,-\nBath,0.25,0.75,N/A",
           "date,seat,Lab,Con\n2025-01-01,Ayr,0.1,0.9\n2025-02-01,Ayr,0.6,0.4\n2025-01-01,Bath,0.25,0.75",
       }) {
    EXPECT_EQ(ScoredPair(make_csv_file(text), make_winners_file()).text, kExpectedSummary) << text;
  }
}

TEST(Results, ReadTheSameInAnyShapeOrOrder) {
  for (const char* text : {
           "winner,seat\nlab,bath\nLAB,Ayr",
           "seat,party\nAyr,Lab\nBath,Lab",
           "seat,party,votes\nAyr,Con,999\nAyr,Lab,1`000\nBath,Lab,51`080\nBath,Con,9`500\nBath,Loony,12",
           "seat,party,votes\nAyr,Con,999\nAyr,Lab,1.000\nBath,Lab,51.080\nBath,Con,9.500",
           "seat,Con,Lab,Turnout\nAyr,10,20,30\nBath,1,2,3",
           "seat,party,votes,elected\nAyr,Con,50,N\nAyr,Lab,40,Y\nBath,Lab,9,Y\nBath,Con,8,N",
           "code,place,region,winner\nX1,Ayr,Lab,Lab\nX2,Bath,Lab,Lab",
       }) {
    EXPECT_EQ(ScoredPair(make_forecast_file(), make_csv_file(text)).text, kExpectedSummary) << text;
  }
}

TEST(Forecasts, AreRescaledForRoundingButNotForAGap) {
  EXPECT_EQ(ScoredPair(make_csv_file("seat,Lab,Con\nAyr,0.59,0.4\nBath,26%,75%"), make_winners_file()).text,
            "ayr lab 0.596; bath lab 0.257");
  EXPECT_THAT(capture_input_error([] {
                ScoredPair(make_csv_file("seat,Lab,Con\nAyr,0.6,0.4\nBath,0.3,0.4"), make_winners_file());
              }),
              has_substrings({"t.csv, row 3", "Bath", "70.0%"}));
  EXPECT_THAT(capture_input_error([] {
                ScoredPair(make_csv_file("seat,Lab,Con\nAyr,1.2,-0.2\nBath,0.3,0.7"), make_winners_file());
              }),
              has_substrings({"row 2", "\"Con\"", "negative"}));
}

TEST(Forecasts, KeepPartiesThatNeverWin) {
  EXPECT_EQ(ScoredPair(make_csv_file("seat,Lab,Con\nAyr,1,0\nBath,1,0"), make_winners_file()).text,
            "ayr lab 1.000; bath lab 1.000");
}

TEST(Forecasts, ACodeGivenToTwoRowsIsRejectdNamingBoth) {
  const UserFile twice = make_csv_file("code,seat,Lab,Con\nX1,Ayr,0.6,0.4\nX1,Bath,0.25,0.75");
  EXPECT_THAT(capture_input_error([&] { ScoredPair(twice, make_winners_file()); }),
              has_substrings({"X1", "row 2", "row 3"}));
  EXPECT_THAT(capture_input_error([&] {
                ScoredPair(make_csv_file("seat,Lab,Con\nAyr,0.6,0.4\nAyr,0.25,0.75"), make_winners_file());
              }),
              has_substrings({"Ayr", "row 2", "row 3"}));
  std::vector<std::string> warnings;
  const UserFile against =
      make_csv_file("name,code,lab,con\nYnys Mon,S2,0.6,0.4\nBrighton and Hove,S2,0.25,0.75");
  EXPECT_THAT(capture_input_error([&] {
                read_external_forecast(against, load_or_throw(make_small_directory()).definition, warnings);
              }),
              has_substrings({"S2", "row 2", "row 3"}));
}

TEST(Results, OnOtherBoundariesAreRejectdUnlessTheOverlapIsAskedFor) {
  const char* other = "seat,winner\nAyr,Lab\nBathe,Lab\nCrewe,Con";
  EXPECT_THAT(capture_input_error([&] { ScoredPair(make_forecast_file(), make_csv_file(other)); }),
              has_substrings({"\"Bathe\"", "Did you mean \"Bath\"", "--overlap"}));
  const ScoredPair overlap(make_forecast_file(), make_csv_file(other, {.overlap = true}));
  EXPECT_EQ(overlap.text, "ayr lab 0.600; bath none");
  EXPECT_THAT(overlap.warnings, has_substrings({"1 seat matched", "Crewe"}));
  EXPECT_EQ(ScoredPair(make_forecast_file(), make_csv_file(other, {.seats = {{"Bathe", "Bath"}}})).text,
            kExpectedSummary);
}

TEST(Results, AMissingWinnerIsNamedAndNeverAnUpset) {
  for (const std::string winner : {"", "TBC", "?", "-", "N/A", "Too close to call"}) {
    const ScoredPair marked(make_forecast_file(), make_csv_file("seat,winner\nAyr,Lab\nBath," + winner));
    EXPECT_EQ(marked.text, "ayr lab 0.600; bath none") << winner;
    EXPECT_THAT(marked.warnings, has_substrings({"Bath"})) << winner;
  }
  EXPECT_THAT(ScoredPair(make_forecast_file(),
                         make_csv_file("seat,party,votes\nAyr,Lab,2\nAyr,Con,1\nBath,Lab,7\nBath,Con,7"))
                  .warnings,
              has_substrings({"Bath is tied"}));
}

TEST(Results, ALostFigureOrAMistypedRowNeverHandsTheSeatToTheRunnerUp) {
  const std::string bath = "\nAyr,Con,40\nBath,Lab,2\nBath,Con,1";
  EXPECT_EQ(ScoredPair(make_forecast_file(), make_csv_file("seat,party,votes\nAyr,Lab," + bath)).text,
            "ayr none; bath lab 0.250");
  EXPECT_THAT(capture_input_error([&] {
                ScoredPair(make_forecast_file(), make_csv_file("seat,party,votes\nAyer,Lab,50" + bath));
              }),
              has_substrings({"\"Ayer\""}));
}

TEST(Results, AnUnforecastWinnerCountsAsOtherWhereThereIsOne) {
  const ScoredPair marked(make_csv_file("seat,Lab,Others\nAyr,0.6,0.4\nBath,0.9,0.1"),
                          make_csv_file("seat,winner\nAyr,Pending\nBath,Whig"));
  EXPECT_EQ(marked.text, "ayr none; bath others 0.100");
  EXPECT_THAT(marked.warnings, has_substrings({"Whig", "Ayr"}));
}

TEST(Results, KeepAPartyCalledNAAndTwoCandidatesOfOneParty) {
  const UserFile odd = make_csv_file(
      "seat,party,probability\nAyr,N/A,0.6\nAyr,Ind,0.1\nAyr,Ind,0.3\nBath,N/A,0.2\nBath,Ind,0.8");
  const UserFile votes =
      make_csv_file("seat,party,votes\nAyr,Ind,40\nAyr,Ind,35\nAyr,N/A,50\nBath,N/A,1\nBath,Ind,2");
  EXPECT_EQ(ScoredPair(odd, votes).text, "ayr n a 0.600; bath ind 0.800");
}

TEST(Results, AShiftedRowOrAMissingHeadingIsRejectd) {
  EXPECT_THAT(capture_input_error([] {
                ScoredPair(make_forecast_file(),
                           make_csv_file("seat,party,votes\nAyr,Lab,51,080\nAyr,Con,900\nBath,Lab,2"));
              }),
              has_substrings({"row 2", "4 cells"}));
  EXPECT_THAT(
      capture_input_error([] { ScoredPair(make_forecast_file(), make_csv_file("Ayr,Lab\nBath,Lab")); }),
      has_substrings({"no heading row"}));
}

TEST(Results, ACountByRoundsGivesFirstPreferencesTransfersAndTheFinalPair) {
  std::vector<std::string> warnings;
  const DistrictResult seat =
      read_result(make_csv_file("seat,round,party,votes\nS1,0,con,45\nS1,0,lab,40\nS1,0,ld,15\nS1,"
                                "1,con,48\nS1,1,lab,51\nS1,1,ld,0"),
                  load_or_throw(make_small_directory()).definition, warnings)
          .districts[0];
  EXPECT_EQ(seat.winner, PartyIndex(0));
  EXPECT_EQ(seat.compute_total_votes(), 100);
  ASSERT_EQ(seat.transfers.size(), 1U);
  EXPECT_EQ(seat.transfers[0].to[1].votes, 11);
  EXPECT_EQ(seat.transfers[0].exhausted, 1);
}

std::vector<double> read_test_prices(const std::string& rows, const TableReadOptions& choices = {}) {
  std::vector<std::string> warnings;
  const Odds odds = read_odds(make_csv_file("seat,party,odds\n" + rows, choices),
                              load_or_throw(make_small_directory()).definition, warnings);
  std::vector<double> implied;
  for (const Price& price : odds.districts[0]) implied.push_back(1 / price.decimal);
  return implied;
}

TEST(Odds, AreDecimalFractionalOrAmerican) {
  const auto match_near = [](double value) { return DoubleNear(value, 0.001); };
  EXPECT_THAT(read_test_prices("S1,lab,2.857\nS1,con,13/7\nS1,ld,+186"),
              ElementsAre(match_near(0.35), match_near(0.35), match_near(0.35)));
  EXPECT_THAT(read_test_prices("S1,lab,Evens\nS1,con,-100\nS1,ld,SUS"),
              ElementsAre(DoubleEq(0.5), DoubleEq(0.5)));
  EXPECT_THAT(read_test_prices("S1,lab,-300\nS1,con,300"), ElementsAre(DoubleEq(0.75), DoubleEq(0.25)));
  EXPECT_THAT(read_test_prices("S1,lab,SUS\nS1,con,5\nS1,ld,20"), ElementsAre());
  EXPECT_THAT(read_test_prices("S1,lab,2`857\nS1,con,1`25"), ElementsAre(match_near(0.35), match_near(0.8)));
  EXPECT_THAT(capture_input_error([] { read_test_prices("S1,lab,2`857\nS1,con,2"); }),
              has_substrings({"--decimal"}));
  EXPECT_THAT(capture_input_error([] { read_test_prices("S1,lab,0.35\nS1,con,13-Jul"); }),
              has_substrings({"row 2", "row 3", "not a price"}));
}

}  // namespace
}  // namespace hustings
