#include "support/synthetic_election.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/text.hpp"

namespace hustings {

Election make_synthetic_election(const SyntheticElectionOptions& recipe) {
  std::mt19937 random(recipe.seed);
  std::normal_distribution<double> normal;
  Election election;
  ElectionDefinition& contest = election.definition;
  contest = {.id = "made-up", .name = "Made-up election", .date = *Date::from_iso("2030-06-01")};
  contest.system = recipe.system;
  contest.traits = {"age", "degrees"};
  for (std::size_t p = 0; p < recipe.shares.size(); ++p) {
    contest.parties.push_back({.id = concat('p', p),
                               .name = concat("Party ", p),
                               .short_name = concat('P', p),
                               .colour = "#336699"});
  }
  if (contest.system.has_transfers()) {
    contest.blocs = {{"left", "Left", {PartyIndex(0)}}, {"right", "Right", {PartyIndex(1)}}};
  }
  for (std::size_t r = 0; r < recipe.regions; ++r)
    contest.regions.push_back({concat('r', r), concat("Region ", r)});

  ElectionResult last{.name = "2026", .date = contest.date - 1461};
  for (std::size_t s = 0; s < recipe.seats; ++s) {
    District seat{
        .id = concat('s', s), .name = concat("Seat ", s), .region = RegionIndex(s % recipe.regions)};
    seat.traits = {normal(random), normal(random)};
    DistrictResult result;
    for (PartyIndex p; p < recipe.shares.size(); ++p) {
      seat.candidates.push_back({.party = p});
      const double lean = (p % 2 == 0 ? 0.2 : -0.2) * *seat.traits[0] + 0.25 * normal(random);
      result.votes.push_back({.party = p, .votes = std::round(40'000 * recipe.shares[p] * std::exp(lean))});
    }
    result.winner = std::ranges::max(result.votes, {}, &CandidateVotes::votes).party;
    contest.districts.push_back(seat);
    last.districts.push_back(result);
  }
  contest.earlier_results = {last};

  for (std::size_t i = 0; i < recipe.polls; ++i) {
    const Date end = contest.date - 1 - static_cast<int>(90 * (recipe.polls - 1 - i) / recipe.polls);
    Poll poll{.pollster = concat("Firm ", i % 3), .start = end - 1, .end = end, .sample = 1500};
    for (const double share : recipe.shares) {
      poll.shares.emplace_back(share + normal(random) * std::sqrt(share * (1 - share) / 1500));
    }
    election.polls.push_back(poll);
  }
  return election;
}

}  // namespace hustings
