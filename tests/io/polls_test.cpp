#include "table_helpers.hpp"

namespace hustings {
namespace {

struct LoadedPolls {
  explicit LoadedPolls(const UserFile& table, const std::string& choices = "{}")
      : polls(load_or_throw(make_small_directory(
                                R"(, {"kind": "polls", "file": "t.csv", "read": )" + choices + "}", {table}),
                            &warnings)
                  .polls) {}

  /// Each poll as "pollster start end sample lab con ld".
  [[nodiscard]] std::string text() const {
    std::string all;
    for (const Poll& poll : polls) {
      all += concat(all.empty() ? "" : "; ", poll.pollster, ' ', poll.start.to_iso(), ' ', poll.end.to_iso(),
                    ' ', poll.sample.value_or(0));
      for (std::size_t party = 0; party < 3; ++party)
        all += ' ' + (poll.shares[party] ? format_fixed(100 * *poll.shares[party], 1) : "-");
    }
    return all;
  }

  std::string warnings;
  std::vector<Poll> polls;
};

TEST(Polls, ReadTheSameHoweverTheyAreSaved) {
  for (const char* text : {
           "pollster,start,end,sample,lab,con,ld\nIpsos,2025-04-28,2025-05-02,2076,0.405,0.35,0.01",
           "Polling firm,Dates conducted,Sample size,Labour,Conservatives,Lib Dems,Lead\nIpsos[3],28 Apr – 2 "
           "May 2025,2`076,40.5%,35%,1%,5.5",
           "POLLSTER,START DATE,END DATE,N,LAB,CON,LD\nIpsos,28/04/2025,02/05/2025,2.076,40`5,35,1",
           "firm,start,end,n,lab,con,ld\nIpsos,4/28/25,5/2/25,2076.0,40.5,35,1",
           "Polls\n\nfirm,start,end,n,pv_lab,pv_con,pv_ld\nIpsos,45775,45779,2076,40.5,35,1\n\n* Online",
           "pollster,start,end,sample,party,share\nIpsos,2025-04-28,2025-05-02,2076,lab,40.5\nIpsos,2025-04-"
           "28,2025-05-02,2076,con,35\nIpsos,2025-04-28,2025-05-02,2076,ld,1",
       }) {
    EXPECT_EQ(LoadedPolls(make_csv_file(text)).text(), "Ipsos 2025-04-28 2025-05-02 2076 40.5 35.0 1.0")
        << text;
  }
}

TEST(Polls, AFirmIsOneFirmHoweverItIsTyped) {
  const LoadedPolls read(
      make_csv_file("pollster,end,lab,con\nYOUGOV,2025-05-01,40,35\nYouGov,2025-05-02,40,35\n"
                    "You Gov.,2025-05-03,40,35\nYouGov,2025-05-04,40,35\nYouGov MRP,2025-05-05,40,35"));
  std::string firms;
  for (const Poll& poll : read.polls) firms += poll.pollster + ';';
  EXPECT_EQ(firms, "YouGov;YouGov;YouGov;YouGov;YouGov MRP;");
}

TEST(Polls, ANearIdenticalPollsterNameGetsAWarning) {
  const auto get_warnings = [](const std::string& first, const std::string& second) {
    return LoadedPolls(make_csv_file(concat("pollster,end,lab,con\n", first, ",2025-05-01,40,35\n", second,
                                            ",2025-05-02,40,35")))
        .warnings;
  };
  EXPECT_THAT(get_warnings("Essential Media", "Essental Media"),
              has_substrings({"\"Essental Media\" and \"Essential Media\" are counted as two pollsters"}));
  EXPECT_EQ(get_warnings("Pollster A", "Pollster B"), "");
  EXPECT_EQ(get_warnings("Survey1", "Survey2"), "");
  EXPECT_EQ(get_warnings("Savanta", "Survation"), "");
}

TEST(Polls, AMissingShareIsNotZero) {
  EXPECT_EQ(
      LoadedPolls(
          make_csv_file(
              "pollster,end,lab,con,ld\nA,2025-05-01,40,35,\nB,2025-05-02,40,35,-\nC,2025-05-03,40,35,0"))
          .text(),
      "A 2025-05-01 2025-05-01 0 40.0 35.0 -; B 2025-05-02 2025-05-02 0 40.0 35.0 -; C 2025-05-03 2025-05-03 "
      "0 40.0 35.0 0.0");
}

TEST(Polls, AnImpossibleRowIsNamedAndLeftOut) {
  const LoadedPolls read(make_csv_file(
      "pollster,start,end,lab,con\nA,1 May 20220,2 May 20220,40,35\nB,2025-05-03,2025-05-01,40,35\n"
      "2020 general "
      "election,2020-05-07,2020-05-07,42,40\nC,2025-05-01,2025-05-01,80,75\nD,2025-07-01,2025-07-01,40,35\n"
      "British Election Study,2025-05-01,2025-05-01,40,35"));
  EXPECT_EQ(read.text(), "British Election Study 2025-05-01 2025-05-01 0 40.0 35.0 -");
  EXPECT_THAT(read.warnings, has_substrings({"row 2", "20220", "row 3", "before it starts", "row 4",
                                             "a result", "row 5", "155.0%", "row 6", "after the election"}));
}

TEST(Polls, TwoOnOneDayAreKeptButOneListedTwiceCountsOnce) {
  const LoadedPolls read(
      make_csv_file("pollster,end,lab,con\nA,2025-05-01,40,35\nA,2025-05-01,41,35\nA,1 May 2025,40%,35%"));
  EXPECT_EQ(read.polls.size(), 2U);
  EXPECT_THAT(read.warnings, has_substrings({"row 4", "repeats the poll in row 2"}));
}

TEST(Polls, AnAmbiguousDateIsRejectdWithItsRemedy) {
  const UserFile table = make_csv_file("pollster,end,lab,con\nA,03/04/2024,40,35");
  EXPECT_THAT(capture_input_error([&] { LoadedPolls{table}; }),
              has_substrings({"row 2", "3 April 2024", "4 March 2024", R"("read": {"dates": "dmy"})"}));
  EXPECT_EQ(LoadedPolls(table, R"({"dates": "mdy"})").polls[0].end, parse_iso_date("2024-03-04"));
}

TEST(Polls, AWikipediaTableReadsAsItIsPasted) {
  const LoadedPolls read(
      UserFile{"t.csv",
               "Date(s)\nconducted\tPollster\tClient\tArea\tSample\nsize\tCon\tLab\tLib Dems\tOthers\tLead\n"
               "3–5 Jan\tOpinium[4]\tThe Observer\tUK\t2,050\t23%\t41%\t11%\t25%\t18\n"
               "2 Jan\tThe Chancellor resigns[5]\n"
               "30 Dec – 1 Jan\tYouGov\tN/A\tGB\t1,700\t22%\t40%\t–\t38%\t18\n"
               "18–19 Dec\tTechne\tN/A\tGB\t1,642\t24%\t42%\t10%\t\n24%\n18\n"
               "2 May\tLocal elections\t–\tGB\t–\t25%\t34%\t17%\t24%\t9\n"});
  EXPECT_EQ(read.text(),
            "Techne 2024-12-18 2024-12-19 1642 42.0 24.0 10.0; YouGov 2024-12-30 2025-01-01 1700 40.0 22.0 "
            "-; Opinium 2025-01-03 2025-01-05 2050 41.0 23.0 11.0");
  EXPECT_TRUE(read.polls[2].whole_country);
  EXPECT_THAT(read.warnings, has_substrings({"no year", "5 January 2025", "Local elections"}));
}

TEST(Polls, AreOfARegionOrASeatWhereTheySaySo) {
  const LoadedPolls read(
      make_csv_file("pollster,end,area,lab,con\nA,2025-05-01,south,40,35\nB,2025-05-02,Ynys "
                    "Mon,40,35\nC,2025-05-03,Atlantis,40,35"));
  ASSERT_EQ(read.polls.size(), 2U);
  EXPECT_THAT(read.polls[0].regions, testing::ElementsAre(RegionIndex(1)));
  EXPECT_EQ(read.polls[1].district, DistrictIndex(1));
  EXPECT_THAT(read.warnings, has_substrings({"Atlantis"}));
}

TEST(Polls, ARowThatHasLostACellIsLeftOut) {
  const LoadedPolls read(
      make_csv_file("pollster,end,sample,lab,con,ld\nA,2025-05-01,40,35,10\nB,2025-05-02,1000,40,35,10"));
  EXPECT_EQ(read.polls.size(), 1U);
  EXPECT_THAT(read.warnings, has_substrings({"row 2", "wrong columns"}));
}

}  // namespace
}  // namespace hustings
