#pragma once

// Several elections' backtests together.

#include <span>

#include "messages/backtest.hpp"

namespace hustings {

/// Pools the elections of `country`, or all of them if it is empty.
msg::PooledBacktest pool_backtests(std::span<const msg::BacktestReply> elections, const std::string& country);

/// The summed Brier score of the variant named `model` in `country`. Where an election lacks that variant,
/// because it would change nothing there, the full model's score counts.
double sum_variant_brier(std::span<const msg::BacktestReply> elections, const std::string& country,
                         const std::string& model);

/// One rate over several elections, with the central 95% of that rate over the model's own simulations.
struct PooledRate {
  msg::RateKind kind = msg::RateKind::seat_votes;
  int case_count = 0;
  double actual = 0;
  double low = 0;
  double high = 0;
};

/// Omits rates without cases. Throws InputError if the elections' rates differ in kind or simulation count.
std::vector<PooledRate> pool_rates(std::span<const msg::BacktestReply> elections);

}  // namespace hustings
