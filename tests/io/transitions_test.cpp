#include "table_helpers.hpp"

namespace hustings {
namespace {

Election load_with_transitions(const std::string& text, std::string* warnings = nullptr) {
  return load_or_throw(
      make_small_directory(R"(, {"kind": "transitions", "file": "t.csv", "date": "2025-05-20"})",
                           {make_csv_file(text)}),
      warnings);
}

TEST(Transitions, ReadsRowsByPastVoteAndWarnsOfOtherRows) {
  std::string warnings;
  const Election election = load_with_transitions(
      "Past vote,Labour,Conservative,Lib Dem\nLabour,80,5,10\nConservative,15,60,10\nDid not vote,20,10,5\n",
      &warnings);
  ASSERT_EQ(election.transitions.size(), 2U);
  EXPECT_EQ(election.transitions[1].date, parse_iso_date("2025-05-20"));
  EXPECT_EQ(election.transitions[1].from, PartyIndex(1));
  EXPECT_NEAR(election.transitions[1].shares[0].value_or(0), 0.15, 1e-12);
  EXPECT_THAT(warnings, testing::HasSubstr("Did not vote"));
}

TEST(Transitions, RejectsARowAbove100Percent) {
  EXPECT_THAT(capture_input_error([] { load_with_transitions("from,lab,con,ld\nlab,80,50,10\n"); }),
              testing::HasSubstr("at most 100%"));
}

}  // namespace
}  // namespace hustings
