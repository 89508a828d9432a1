#include "io/import/declared_results.hpp"

#include "table_helpers.hpp"

namespace hustings {
namespace {

DeclaredResults read_live_table(const std::string& text) {
  static const ElectionDefinition kDefinition = load_or_throw(make_small_directory()).definition;
  std::vector<std::string> warnings;
  return read_declared_results(make_csv_file(text), kDefinition, warnings);
}

std::vector<double> list_district_totals(const DeclaredResults& declared) {
  std::vector<double> totals;
  totals.reserve(declared.result.districts.size());
  for (const DistrictResult& result : declared.result.districts)
    totals.push_back(result.compute_total_votes());
  return totals;
}

constexpr std::string_view kFirstDistrictRows = "seat,party,votes\nS1,lab,5000\nS1,con,3000\nS1,ld,2000\n";
constexpr std::string_view kSecondDistrictRows = "S2,lab,3000\nS2,con,5000\nS2,ld,2000";

TEST(Declared, AHalfWrittenSeatIsHeldBackWhereverItStops) {
  for (std::size_t size = 1; size < kSecondDistrictRows.size(); ++size) {
    const DeclaredResults declared =
        read_live_table(concat(kFirstDistrictRows, kSecondDistrictRows.substr(0, size)));
    EXPECT_THAT(list_district_totals(declared), testing::ElementsAre(10'000, 0, 0))
        << kSecondDistrictRows.substr(0, size);
    ASSERT_FALSE(declared.held_back.empty()) << size;
    EXPECT_THAT(declared.held_back[0].text, has_substrings({"half-written"}));
  }
  EXPECT_THAT(list_district_totals(read_live_table(concat(kFirstDistrictRows, kSecondDistrictRows))),
              testing::ElementsAre(10'000, 10'000, 0));
  EXPECT_THAT(list_district_totals(read_live_table("seat,party,votes\n")), testing::ElementsAre(0, 0, 0));
}

TEST(Declared, AnAppendedCorrectionReplacesTheEarlierRow) {
  EXPECT_THAT(list_district_totals(read_live_table(concat(kFirstDistrictRows, "S1,Labour,6000\n"))),
              testing::ElementsAre(11'000, 0, 0));
  EXPECT_THAT(list_district_totals(
                  read_live_table(concat(kFirstDistrictRows, kSecondDistrictRows, "\nS1,con,3100\n"))),
              testing::ElementsAre(10'100, 10'000, 0));
  EXPECT_EQ(read_live_table("seat,winner\nYnys Mon,lab\nS1,con\nS2,Lib Dems\n").result.districts[1].winner,
            PartyIndex(2));
}

TEST(Declared, TwoUnnamedIndependentsAreNotACorrection) {
  EXPECT_THAT(list_district_totals(read_live_table(concat(kFirstDistrictRows, "S1,Ind,30\nS1,Ind,20\n"))),
              testing::ElementsAre(10'050, 0, 0));
}

TEST(Declared, ARowWithAnErrorHoldsBackOnlyItsSeatUntilItIsCorrected) {
  for (const std::string row : {"S2,lab,many", "S2,Labuor,3000", "S2,lab,3,000", "Ynys Man,lab,3000"}) {
    const std::string text = concat("seat,party,votes\n", row,
                                    "\nS2,con,5000\nS2,ld,2000\nS1,lab,5000\nS1,con,3000\nS1,ld,2000\n");
    const DeclaredResults declared = read_live_table(text);
    EXPECT_THAT(list_district_totals(declared), testing::ElementsAre(10'000, 0, 0)) << row;
    ASSERT_EQ(declared.held_back.size(), 1U) << row;
    EXPECT_EQ(declared.held_back[0].district, DistrictIndex(1));
    EXPECT_EQ(declared.held_back[0].row_number, 2);
    const DeclaredResults corrected = read_live_table(text + "S2,lab,3000\n");
    EXPECT_THAT(list_district_totals(corrected), testing::ElementsAre(10'000, 10'000, 0)) << row;
    EXPECT_TRUE(corrected.held_back.empty()) << row;
  }
}

TEST(Declared, AStatusOrAShareCountedIsRead) {
  const std::vector<DistrictResult> results =
      read_live_table(
          "seat,lab,con,status,reporting\nS1,50,30,Counting,12%\nS2,30,50,In "
          "progress,3/4\nS3,9,8,,\nS1,500,300,Declared,100%\n")
          .result.districts;
  EXPECT_EQ(results[0].status, CountStatus::declared);
  EXPECT_EQ(results[0].counted, 1.0);
  EXPECT_EQ(results[1].status, CountStatus::counting);
  EXPECT_EQ(results[1].counted, 0.75);
  EXPECT_EQ(results[2].status, CountStatus::unknown);
  EXPECT_FALSE(results[0].winner);
}

}  // namespace
}  // namespace hustings
