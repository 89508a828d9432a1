// The tables of several backtests together, and all of them as text.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_table.hpp"
#include "i18n/message.hpp"
#include "report/backtest.hpp"
#include "report/list_scorecard.hpp"

namespace hustings {
namespace {

using msg::NumberFormat;

msg::BacktestTable make_countries_table(const msg::BacktestSummary& summary) {
  msg::BacktestTable table{
      "countries",
      translate("By country: the Brier score against Basic's, and how often the 90% ranges held"),
      {{translate("Elections")},
       {translate("Seats")},
       {translate("Brier"), NumberFormat::number, 1},
       {translate("Basic"), NumberFormat::number, 1},
       {translate("Change"), NumberFormat::signed_percent, 1},
       {translate("Seat votes"), NumberFormat::percent, 1},
       {translate("Seat totals"), NumberFormat::percent},
       {translate("Interval score"), NumberFormat::number, 1}}};
  const auto add_row = [&](const std::string& label, const msg::PooledBacktest& pooled) {
    table.rows.push_back(
        {pooled.country,
         label,
         {pooled.elections, pooled.seats, pooled.brier_seats, pooled.basic_brier_seats, pooled.brier_change,
          pooled.vote_coverage, pooled.totals_coverage, pooled.interval_score}});
  };
  for (const msg::PooledBacktest& country : summary.countries) add_row(country.country, country);
  if (summary.countries.size() > 1) add_row(translate("All"), summary.pooled);
  return table;
}

msg::BacktestTable make_elections_table(std::span<const msg::BacktestReply> elections) {
  msg::BacktestTable table{
      "elections",
      translate("By election: each score beside Basic's, with seat vote errors in points"),
      {{translate("Seats")}}};
  const std::array<std::pair<msg::BacktestColumn, double msg::BacktestRow::*>, 5> measures = {
      {{{translate("Brier"), NumberFormat::number, 1}, &msg::BacktestRow::brier_seats},
       {{translate("Wrong")}, &msg::BacktestRow::wrong},
       {{translate("Log"), NumberFormat::number, 3}, &msg::BacktestRow::log_mean},
       {{translate("Vote error"), NumberFormat::points, 2}, &msg::BacktestRow::vote_error},
       {{translate("Centred"), NumberFormat::points, 2}, &msg::BacktestRow::centred_error}}};
  for (const auto& [column, measure] : measures) {
    table.columns.push_back(column);
    table.columns.push_back({translate("Basic"), column.format, column.decimals});
  }
  table.columns.push_back({translate("Seat votes held"), NumberFormat::percent});
  const bool is_mixed = !std::ranges::all_of(elections, &msg::BacktestReply::true_vote);
  for (const msg::BacktestReply& election : elections) {
    msg::BacktestTableRow row{election.id,
                              election.true_vote && is_mixed
                                  ? translate("{election}, true vote", {{"election", election.id}})
                                  : election.id,
                              {election.seats}};
    for (const auto& [column, measure] : measures) {
      for (const msg::VariantKind kind : {msg::VariantKind::full, msg::VariantKind::basic}) {
        const auto variant = std::ranges::find(election.rows, kind, &msg::BacktestRow::kind);
        // A result without votes has no vote error, and multi-member districts have no log score.
        const bool is_missing =
            variant == election.rows.end() ||
            (column.format == NumberFormat::points && variant->vote_error == 0) ||
            (measure == &msg::BacktestRow::log_mean && !election.lists.empty() && variant->log_mean == 0);
        row.values.push_back(is_missing ? std::nullopt : std::optional((*variant).*measure));
      }
    }
    row.values.push_back(pool_backtests({&election, 1}, "").vote_coverage);
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// A row for each variant of the model, and a column for each country.
msg::BacktestTable make_variants_table(const msg::BacktestSummary& summary) {
  msg::BacktestTable table{"variants",
                           translate("Brier score of each version of the model, summed over elections")};
  for (const msg::PooledBacktest& country : summary.countries)
    table.columns.push_back({country.country, NumberFormat::number, 1});
  for (const msg::BacktestReply& election : summary.elections) {
    for (const msg::BacktestRow& variant : election.rows) {
      if (std::ranges::contains(table.rows, variant.model, &msg::BacktestTableRow::id)) continue;
      table.rows.push_back({variant.model, variant.label});
      for (const msg::PooledBacktest& country : summary.countries) {
        const bool is_tested = std::ranges::any_of(summary.elections, [&](const msg::BacktestReply& other) {
          return other.country == country.country &&
                 (other.lists.empty() ||
                  std::ranges::contains(other.rows, variant.model, &msg::BacktestRow::model));
        });
        table.rows.back().values.push_back(
            is_tested ? std::optional(sum_variant_brier(summary.elections, country.country, variant.model))
                      : std::nullopt);
      }
    }
  }
  return table;
}

msg::BacktestTable make_rates_table(std::span<const PooledRate> rates) {
  constexpr std::array<std::pair<std::string_view, Message>, 3> kNames = {
      {{"likely_favourites", Message{"Favourites given 60 to 80 in 100 won"}},
       {"safe_favourites", Message{"Favourites given 80 to 95 in 100 won"}},
       {"seat_votes", Message{"90% ranges held the seat's vote"}}}};
  msg::BacktestTable table{
      "calibration",
      translate("Calibration, with the band that holds 95% of the model's own simulations"),
      {{translate("Cases")},
       {translate("Actual"), NumberFormat::percent, 1},
       {translate("From"), NumberFormat::percent, 1},
       {translate("To"), NumberFormat::percent, 1}}};
  for (const PooledRate& rate : rates) {
    const auto& [id, label] = kNames.at(static_cast<std::size_t>(rate.kind));
    table.rows.push_back(
        {std::string(id), translate(label), {rate.case_count, rate.actual, rate.low, rate.high}});
  }
  return table;
}

msg::BacktestTable make_night_table(std::span<const msg::BacktestReply> elections) {
  msg::BacktestTable table{
      "night",
      translate("Election night: the main parties' seat totals, over orders of declaration"),
      {{translate("Declared")},
       {translate("Totals")},
       {translate("Inside the 90% range"), NumberFormat::percent},
       {translate("Mean error"), NumberFormat::number, 1}}};
  const auto add_row = [&](std::string id, std::string label, std::optional<double> declared,
                           const msg::NightCheck& check) {
    const double count = check.totals;
    if (count > 0)
      table.rows.push_back({std::move(id),
                            std::move(label),
                            {declared, count, check.totals_held / count, check.summed_error / count}});
  };
  msg::NightCheck pooled;
  for (const msg::BacktestReply& election : elections) {
    for (const msg::NightCheck& check : election.night) {
      add_row(concat(election.id, ':', check.declared), election.id, check.declared, check);
      pooled.totals += check.totals;
      pooled.totals_held += check.totals_held;
      pooled.summed_error += check.summed_error;
    }
  }
  add_row("all", translate("All"), std::nullopt, pooled);
  return table;
}

std::string format_backtest_cell(const std::optional<double>& value, const msg::BacktestColumn& column) {
  if (!value) return "-";
  if (column.format == NumberFormat::points) return format_fixed(100 * *value, column.decimals);
  if (column.format == NumberFormat::signed_points) return format_signed(100 * *value, column.decimals);
  if (column.format == NumberFormat::percent) return format_percent(*value, column.decimals);
  if (column.format == NumberFormat::signed_percent)
    return format_signed(100 * *value, column.decimals) + '%';
  return format_fixed(*value, column.decimals);
}

std::string format_backtest_table(const std::string& title, const msg::BacktestTable& table) {
  std::vector<std::vector<std::string>> rows{{""}};
  for (const msg::BacktestColumn& column : table.columns) rows[0].push_back(column.title);
  for (const msg::BacktestTableRow& row : table.rows) {
    std::vector<std::string>& cells = rows.emplace_back(1, row.label);
    for (std::size_t index = 0; index < std::min(row.values.size(), table.columns.size()); ++index)
      cells.push_back(format_backtest_cell(row.values[index], table.columns[index]));
  }
  return concat('\n', title, '\n', format_text_table(rows));
}

std::string format_backtest_method(std::span<const msg::BacktestReply> elections) {
  std::string text =
      translate(
          "These are hindcasts: each was computed after its election, from what was known on the eve.") +
      '\n';
  if (std::ranges::all_of(elections, &msg::BacktestReply::true_vote))
    text += translate("Each was also given the true national vote.") + '\n';
  if (std::ranges::all_of(elections, &msg::BacktestReply::leave_country_out))
    text += translate("The parameters are defaults, fitted only on other countries' elections.") + '\n';
  return text;
}

}  // namespace

std::vector<msg::BacktestTable> make_summary_tables(const msg::BacktestSummary& summary,
                                                    std::span<const PooledRate> rates) {
  if (summary.elections.empty()) return {};
  std::vector<msg::BacktestTable> tables = {make_countries_table(summary),
                                            make_elections_table(summary.elections)};
  if (msg::BacktestTable variants = make_variants_table(summary); variants.rows.size() > 2)
    tables.push_back(std::move(variants));
  if (msg::BacktestTable night = make_night_table(summary.elections); !night.rows.empty())
    tables.push_back(std::move(night));
  if (msg::BacktestTable lists = make_lists_table(summary.elections); !lists.rows.empty())
    tables.push_back(std::move(lists));
  if (std::ranges::any_of(summary.elections, [](const auto& election) { return election.lists.empty(); }))
    tables.push_back(make_rates_table(rates));
  return tables;
}

std::vector<msg::BacktestTable> make_national_tables(const NationalBacktest& backtest) {
  constexpr std::array<std::pair<std::string_view, Message>, kVoteMethodCount> kNames = {
      {{"full", Message{"Hustings"}},
       {"defaults", Message{"With default parameters"}},
       {"log_ratios", Message{"With log-ratio regressions"}},
       {"one_line", Message{"With the 2015 line"}},
       {"dirichlet", Message{"With Dirichlet errors"}},
       {"slow_fade", Message{"Fundamentals fading at b = 1"}},
       {"quick_fade", Message{"Fundamentals fading at b = 7"}},
       {"poll_average", Message{"Plain poll average"}}}};
  if (backtest.elections.empty()) return {};
  const auto get_measured_mean = [](const WeightedMean& mean) {
    return mean.weight > 0 ? std::optional(mean.get_mean()) : std::nullopt;
  };
  const auto make_table = [&](std::string id, Message title, auto VoteMethodScores::* measure,
                              NumberFormat format, int decimals) {
    msg::BacktestTable table{
        std::move(id), translate(title, {{"country", backtest.country.empty() ? translate("All countries")
                                                                              : backtest.country},
                                         {"count", backtest.elections.size()},
                                         {"first", concat(backtest.elections.front().get_year())},
                                         {"last", concat(backtest.elections.back().get_year())}})};
    for (const int days : kTestedHorizons)
      table.columns.push_back(
          {translate("{count, plural, one {# day} other {# days}}", {{"count", days}}), format, decimals});
    table.columns.push_back({translate("Pooled"), format, decimals});
    for (std::size_t method = 0; method < kVoteMethodCount; ++method) {
      msg::BacktestTableRow row{std::string(kNames[method].first), translate(kNames[method].second)};
      WeightedMean pooled;
      for (const WeightedMean& mean : backtest.methods[method].*measure) {
        row.values.push_back(get_measured_mean(mean));
        pooled.add_value(mean.get_mean(), mean.weight);
      }
      row.values.push_back(get_measured_mean(pooled));
      table.rows.push_back(std::move(row));
    }
    return table;
  };
  return {make_table("national_crps",
                     Message{"{country}, {count, plural, one {# election} other {# elections}}, {first} to "
                             "{last}: CRPS of the national vote, in points"},
                     &VoteMethodScores::crps, NumberFormat::points, 2),
          make_table("national_coverage",
                     Message{"{country}, {count, plural, one {# election} other {# elections}}, {first} to "
                             "{last}: results inside the 90% interval"},
                     &VoteMethodScores::covered, NumberFormat::percent, 0)};
}

std::string format_backtest_summary(const msg::BacktestSummary& summary) {
  std::string text = summary.elections.empty() ? "" : format_backtest_method(summary.elections);
  for (const msg::BacktestTable& table : summary.checks) text += format_backtest_table(table.title, table);
  for (const msg::BacktestReply& election : summary.elections) {
    for (const msg::BacktestTable& table : election.checks)
      text += format_backtest_table(concat(election.id, ": ", table.title), table);
  }
  return text;
}

}  // namespace hustings
