#include "score/backtest/night.hpp"

#include "scenario/declarations.hpp"
#include "simulate/outcomes.hpp"
#include "simulate/simulate.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

std::vector<std::size_t> select_main_parties(const DistrictModel& model, const ElectionResult& result,
                                             std::span<const double> seat_totals) {
  constexpr std::size_t kMainPartyCount = 3;
  const ElectionDefinition& definition = model.get_definition();
  Shares shares = definition.compute_national_shares(result);
  if (compute_sum(shares) == 0)
    shares =
        model.candidates.aggregate_shares(model.candidates.polled, model.shares, &CandidateRecord::party);
  std::vector<std::size_t> parties = sort_indices_descending(shares);
  std::erase_if(parties, [&](std::size_t party) {
    return definition.parties[party].kind != PartyKind::party ||
           100 * seat_totals[party] < definition.get_seat_count();
  });
  parties.resize(std::min(parties.size(), kMainPartyCount));
  return parties;
}

std::vector<int> select_night_stages(int district_count) {
  constexpr int kLargeElection = 450;
  if (district_count >= kLargeElection) return {30, 100, 300};
  return {(district_count + 14) / 15, (district_count + 4) / 5, (district_count + 1) / 2};
}

}  // namespace

std::vector<msg::NightCheck> backtest_night(const DistrictModel& model, const ElectionResult& result,
                                            int random_order_count, SimulationOptions options) {
  constexpr std::size_t kMaxNightSimulations = 2048;
  const ElectionDefinition& definition = model.get_definition();
  std::vector<double> seat_totals(definition.parties.size());
  DistrictList districts;
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    if (!result.districts[district].winner) return {};
    seat_totals[*result.districts[district].winner] += definition.districts[district].seat_count;
    districts.push_back(district);
  }
  std::vector<DistrictList> orders;
  for (int index = 0; index < random_order_count; ++index)
    RandomStream(make_stream_key(options.seed, definition.date.days, index))
        .shuffle_items(std::span(orders.emplace_back(districts)));
  if (DistrictList real_order = get_declaration_order(result); real_order.size() == districts.size())
    orders.push_back(std::move(real_order));

  options.simulations = std::min(options.simulations, kMaxNightSimulations);
  const std::vector<std::size_t> parties = select_main_parties(model, result, seat_totals);
  std::vector<msg::NightCheck> checks;
  for (const int declared_count : select_night_stages(static_cast<int>(districts.size()))) {
    msg::NightCheck& check = checks.emplace_back(declared_count);
    for (const DistrictList& order : orders) {
      std::vector<Declaration> declarations;
      for (const DistrictIndex district : std::span(order).first(declared_count))
        declarations.push_back(make_final_declaration(result, district));
      DistrictModel projection = model;
      apply_declarations(projection, declarations, options.seed);
      const Forecast forecast = simulate_election(projection, options);
      for (const std::size_t party : parties) {
        const auto low = static_cast<double>(find_weighted_quantile_index(forecast.totals[party], 0.05));
        const auto high = static_cast<double>(find_weighted_quantile_index(forecast.totals[party], 0.95));
        ++check.totals;
        check.totals_held += low <= seat_totals[party] && seat_totals[party] <= high ? 1 : 0;
        check.summed_error += std::abs(compute_mean_seats(forecast.totals[party]) - seat_totals[party]);
      }
    }
  }
  return checks;
}

}  // namespace hustings
