#include "count/lists/largest_remainders.hpp"

#include <algorithm>
#include <numeric>

namespace hustings {

void award_largest_remainders(std::span<const VoteCount> votes, ApportionmentMethod method, int seat_count,
                              std::span<int> seats, Lot& lot) {
  std::ranges::fill(seats, 0);
  if (seat_count == 0) return;
  const VoteCount total = std::reduce(votes.begin(), votes.end());
  // The quota is `quota` / `scale`, which keeps the remainders whole.
  const bool is_hare = method == ApportionmentMethod::hare;
  const VoteCount scale = is_hare ? seat_count : 1;
  const VoteCount quota = is_hare ? total : total / (seat_count + 1) + 1;
  const auto get_remainder = [&](std::size_t list) { return votes[list] * scale - seats[list] * quota; };
  auto remaining_count = static_cast<std::size_t>(seat_count);
  for (std::size_t list = 0; list < votes.size(); ++list) {
    seats[list] = static_cast<int>(votes[list] * scale / quota);
    remaining_count -= static_cast<std::size_t>(seats[list]);
  }
  std::vector<std::size_t> leaders;
  while (remaining_count > 0) {
    leaders.clear();
    for (std::size_t list = 0; list < votes.size(); ++list) {
      if (votes[list] == 0) continue;
      if (!leaders.empty() && get_remainder(list) > get_remainder(leaders.front())) leaders.clear();
      if (leaders.empty() || get_remainder(list) == get_remainder(leaders.front())) leaders.push_back(list);
    }
    if (leaders.size() > remaining_count) leaders = lot.draw_winners(leaders, remaining_count);
    for (const std::size_t list : leaders) ++seats[list];
    remaining_count -= leaders.size();
  }
}

}  // namespace hustings
