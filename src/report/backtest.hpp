#pragma once

// Backtests as labelled tables of numbers, and those tables as text.

#include "score/backtest/election_backtest.hpp"
#include "score/backtest/national.hpp"
#include "score/backtest/pooling.hpp"

namespace hustings {

msg::BacktestReply describe_backtest(const ElectionBacktest& backtest, const ElectionDefinition& definition);

/// The tables of `summary`'s countries and elections, and of the pooled `rates`.
std::vector<msg::BacktestTable> make_summary_tables(const msg::BacktestSummary& summary,
                                                    std::span<const PooledRate> rates);
/// Empty if no election was tested.
std::vector<msg::BacktestTable> make_national_tables(const NationalBacktest& backtest);

std::string format_backtest_summary(const msg::BacktestSummary& summary);

}  // namespace hustings
