#include "api/diff/diff.hpp"

#include <gtest/gtest.h>

#include <array>
#include <utility>

#include "api/forecast/handlers.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

msg::DiffReply compute_diff(Election election, int day_count, int max_polls) {
  const Date since = election.definition.date - day_count;
  Session session;
  session.open_election("diff", std::move(election));
  return answer_diff(session,
                     {.setup = {.election = "diff", .sims = 256}, .since = since, .max_polls = max_polls});
}

TEST(Diff, AMemberChangeIsNotAttributedToTimePassing) {
  Election election = make_synthetic_election({.seats = 6, .polls = 2});
  for (District& district : election.definition.districts) district.candidates[0].incumbent = true;
  const msg::DiffReply unchanged = compute_diff(election, 3, 0);
  for (DistrictIndex district; district < 6; ++district)
    election.changes.push_back(
        {district, election.definition.date - 2, ChangeKind::byelection, PartyIndex(1), "A"});
  const msg::DiffReply changed = compute_diff(election, 3, 0);
  EXPECT_EQ(changed.causes.front().seats_change, unchanged.causes.front().seats_change);
  ASSERT_EQ(changed.causes.back().kind, msg::ChangeCauseKind::other);
  const double effect = changed.parties[1].seats - unchanged.parties[1].seats;
  EXPECT_NE(effect, 0);
  EXPECT_NEAR(changed.causes.back().seats_change.at("p1"), effect, 1e-9);
}

TEST(Diff, HeldTodayAttributesEachPollTheChangeBetweenItsDayAndThePreviousOne) {
  Election election = make_synthetic_election({.seats = 6, .polls = 3});
  for (Poll& poll : election.polls) poll.shares = {0.25, 0.53, 0.14, 0.08};
  const std::array days = {election.polls[0].end, election.polls[1].end, election.polls[2].end,
                           election.polls[2].end + 20};
  Session session;
  session.open_election("diff", std::move(election));
  const auto make_setup = [](Date as_of) {
    return msg::Setup{.election = "diff", .as_of = as_of, .held_today = true, .sims = 256};
  };
  const auto forecast_vote = [&](Date as_of) {
    return answer_forecast(session, {.setup = make_setup(as_of)}).parties[0].vote.mean;
  };
  const msg::DiffReply reply =
      answer_diff(session, {.setup = make_setup(days.back()), .since = days.front()});
  ASSERT_EQ(reply.causes.size(), 3U);
  EXPECT_EQ(reply.causes.back().kind, msg::ChangeCauseKind::time);
  for (std::size_t step = 0; step < reply.causes.size(); ++step)
    EXPECT_NEAR(reply.causes[step].vote_change.at("p0"),
                forecast_vote(days[step + 1]) - forecast_vote(days[step]), 1e-9);
}

TEST(Diff, DistrictPollsAreGroupedBeforeNationalOnes) {
  Election election = make_synthetic_election({.seats = 6, .polls = 3});
  election.polls[1].district = election.polls[2].district = DistrictIndex(0);
  const msg::DiffReply reply = compute_diff(election, 200, 1);
  ASSERT_EQ(reply.causes.size(), 3U);
  EXPECT_EQ(reply.causes[1].poll_count, 2);
  EXPECT_EQ(reply.causes[1].end, election.polls[2].end);
  EXPECT_EQ(reply.causes[2].poll, 0);
}

}  // namespace
}  // namespace hustings
