#include "score/lists/list_prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "count/lists/allocate.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

/// The narrowest distribution over whole numbers whose mean is `seats`.
std::vector<double> make_point_probabilities(double seats) {
  const double whole = std::floor(seats);
  std::vector<double> probabilities(static_cast<std::size_t>(whole) + 1);
  probabilities.back() = 1 - (seats - whole);
  if (seats > whole) probabilities.push_back(seats - whole);
  return probabilities;
}

PartialShares compute_row_means(const Grid<float>& sample) {
  PartialShares means;
  for (std::size_t row = 0; row < sample.get_row_count(); ++row)
    means.emplace_back(std::accumulate(sample[row].begin(), sample[row].end(), 0.0) /
                       static_cast<double>(sample.get_column_count()));
  return means;
}

ChamberSample make_chamber_sample(std::size_t party_count, std::size_t simulation_count) {
  const Grid<float> zeros(party_count, simulation_count);
  return {zeros, zeros, zeros};
}

/// Also sets `source.block_offsets`.
ChamberSample collect_chamber_sample(std::size_t party_count, std::size_t drawn_count,
                                     ListSimulationSource& source) {
  ChamberSample drawn = make_chamber_sample(party_count, drawn_count);
  std::vector<std::size_t>& offsets = source.block_offsets;
  offsets.assign(count_blocks(drawn_count) + 1, 0);
  source.replay([&](const ListBlock& block, std::size_t /*worker*/) {
    offsets[block.first / kBlockSize + 1] = block.size;
    for (std::size_t party = 0; party < party_count; ++party) {
      for (std::size_t index = 0; index < block.size; ++index) {
        drawn.seats[party][block.first + index] = block.totals[party][index];
        drawn.votes[party][block.first + index] = block.votes[party][index];
        drawn.qualified[party][block.first + index] = block.qualified[party][index] != 0 ? 1 : 0;
      }
    }
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  if (offsets.back() == drawn_count) return drawn;
  if (offsets.back() == 0)
    throw_input_error("None of the first ", format_count(drawn_count, "simulation"), " meets the pins.");
  ChamberSample kept = make_chamber_sample(party_count, offsets.back());
  for (const auto member : {&ChamberSample::seats, &ChamberSample::votes, &ChamberSample::qualified}) {
    for (std::size_t party = 0; party < party_count; ++party) {
      for (std::size_t block = 0; block + 1 < offsets.size(); ++block)
        std::ranges::copy(
            (drawn.*member)[party].subspan(block * kBlockSize, offsets[block + 1] - offsets[block]),
            (kept.*member)[party].subspan(offsets[block]).begin());
    }
  }
  return kept;
}

ListPrediction make_empty_prediction(std::string name, const ElectionDefinition& definition) {
  return {.prediction = make_prediction(
              std::move(name), Grid<double>(definition.districts.size(), definition.parties.size()))};
}

void assign_allocation(const ElectionDefinition& definition, const SeatAllocation& allocation,
                       ListPrediction& forecast) {
  forecast.prediction.totals.assign(allocation.seats.begin(), allocation.seats.end());
  if (definition.system.is_mixed_member()) return;
  forecast.district_seats = {definition.districts.size(), definition.parties.size()};
  std::ranges::transform(allocation.district_seats.get_cells(), forecast.district_seats.get_cells().begin(),
                         make_point_probabilities);
}

/// Weights each district by its votes at the last election, where those are known.
ElectionResult convert_shares_to_result(const ExternalForecast& rival, const ElectionDefinition& definition) {
  constexpr double kDefaultVotesPerSeat = 100'000;
  ElectionResult result{.districts = std::vector<DistrictResult>(definition.districts.size())};
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const std::vector<double>& shares = rival.districts[district].shares;
    if (shares.empty())
      throw_input_error(rival.name, " gives no vote shares in ", definition.districts[district].name,
                        ". The electoral law needs those of every district.");
    const double last_votes = definition.earlier_results.front().districts[district].compute_total_votes();
    const double vote_count = last_votes > kMaxPercentageTotal
                                  ? last_votes
                                  : kDefaultVotesPerSeat * definition.districts[district].seat_count;
    double omitted_share = 1 - std::accumulate(shares.begin(), shares.end(), 0.0);
    for (PartyIndex party; party < shares.size(); ++party) {
      const bool is_other = definition.parties[party].kind == PartyKind::other;
      const double share = shares[party] + (is_other ? std::max(0.0, std::exchange(omitted_share, 0)) : 0);
      if (share > 0) result.districts[district].votes.push_back({party, std::round(share * vote_count)});
    }
  }
  return result;
}

void assign_district_tables(const ExternalForecast& rival, const ElectionDefinition& definition,
                            ListPrediction& forecast) {
  forecast.district_seats = {definition.districts.size(), definition.parties.size(), {1.0}};
  PartialShares totals(definition.parties.size(), 0.0);
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const ExternalDistrictForecast& given = rival.districts[district];
    if (given.seats.empty() && given.seat_probabilities.empty()) {
      forecast.prediction.coverage.seats[district] = Coverage::kUncovered;
      continue;
    }
    for (PartyIndex party; party < totals.size(); ++party) {
      std::vector<double>& probabilities = forecast.district_seats[district][party];
      if (given.seat_probabilities.empty()) {
        probabilities = make_point_probabilities(given.seats[party]);
      } else if (!given.seat_probabilities[party].empty()) {
        probabilities = given.seat_probabilities[party];
      }
      *totals[party] += compute_mean_seats(probabilities);
    }
  }
  const bool is_whole_chamber =
      definition.system.lists->levelling_seats == 0 &&
      forecast.prediction.coverage.count_districts() == std::ssize(definition.districts);
  if (is_whole_chamber) forecast.prediction.totals = std::move(totals);
}

ListPrediction make_one_ballot_prediction(const ExternalForecast& rival,
                                          const ElectionDefinition& definition) {
  const auto has_any = [&](auto member) {
    return std::ranges::any_of(
        rival.districts, [&](const ExternalDistrictForecast& given) { return !(given.*member).empty(); });
  };
  ListPrediction forecast = make_empty_prediction(rival.name, definition);
  forecast.prediction.published = rival.published;
  const bool has_probabilities = has_any(&ExternalDistrictForecast::seat_probabilities);
  if (has_probabilities || has_any(&ExternalDistrictForecast::seats)) {
    forecast.prediction.given = has_probabilities ? ForecastForm::probabilities : ForecastForm::winners;
    assign_district_tables(rival, definition, forecast);
  } else if (has_any(&ExternalDistrictForecast::shares)) {
    forecast.prediction.given = ForecastForm::shares;
    const ElectionResult result = convert_shares_to_result(rival, definition);
    assign_allocation(definition, allocate_result(definition, result), forecast);
    const std::vector<double> shares = definition.compute_national_shares(result);
    forecast.votes.resize(shares.size());
    for (const PartyIndex party : rival.named) forecast.votes[party] = shares[party];
  } else {
    throw_input_error(rival.name, " names one winner in each district, but ", definition.name,
                      " shares a district's seats among lists. Expected the columns seat,party,seats, with "
                      "probability if there is a row for each number of seats, or seat,party,share.");
  }
  return forecast;
}

}  // namespace

SeatAllocation allocate_result(const ElectionDefinition& definition, const ElectionResult& result) {
  Lot lot{.stream = RandomStream(1)};
  return allocate_seats(definition, tabulate_votes(definition, result), lot);
}

ListPrediction make_list_prediction(std::string name, const ElectionDefinition& definition,
                                    const ListForecast& forecast, std::size_t drawn_count,
                                    std::function<void(const ListBlockObserver&)> replay) {
  const std::size_t party_count = definition.parties.size();
  ListPrediction model = make_empty_prediction(std::move(name), definition);
  ListSimulationSource source{std::move(replay)};
  const ChamberSample& sample =
      model.sample.emplace(collect_chamber_sample(party_count, drawn_count, source));
  model.prediction.totals = compute_row_means(sample.seats);
  model.votes = compute_row_means(sample.votes);
  model.source = std::move(source);
  if (definition.system.is_mixed_member()) return model;
  model.district_seats = {definition.districts.size(), party_count};
  for (std::size_t district = 0; district < definition.districts.size(); ++district) {
    for (std::size_t party = 0; party < party_count; ++party) {
      const std::vector<double>& probabilities = forecast.area_seats[district][party];
      model.district_seats[district][party] = probabilities.empty() ? std::vector{1.0} : probabilities;
    }
  }
  return model;
}

ListPrediction make_list_prediction(const ExternalForecast& rival, const ElectionDefinition& definition) {
  ListPrediction forecast = definition.system.is_mixed_member() || rival.districts.empty()
                                ? ListPrediction{.prediction = make_prediction(rival, definition)}
                                : make_one_ballot_prediction(rival, definition);
  if (!rival.totals.empty()) forecast.prediction.totals = rival.totals;
  if (!rival.votes.empty()) forecast.votes = rival.votes;
  return forecast;
}

std::optional<ListPrediction> make_no_change_prediction(const ElectionDefinition& definition) {
  const ElectionResult& last = definition.earlier_results.front();
  const auto has_no_votes = [](const auto& votes) { return votes.empty(); };
  if (definition.system.is_mixed_member()
          ? last.list_votes.empty() || std::ranges::any_of(last.list_votes, has_no_votes)
          : std::ranges::any_of(last.districts, has_no_votes, &DistrictResult::votes))
    return std::nullopt;
  const SeatAllocation allocation = allocate_result(definition, last);
  const std::vector<double> shares = definition.compute_national_shares(last);
  ListPrediction forecast = make_empty_prediction("", definition);
  assign_allocation(definition, allocation, forecast);
  forecast.votes.assign(shares.begin(), shares.end());
  ChamberSample& sample = forecast.sample.emplace(make_chamber_sample(shares.size(), 1));
  for (std::size_t party = 0; party < shares.size(); ++party) {
    sample.seats[party][0] = static_cast<float>(allocation.seats[party]);
    sample.votes[party][0] = static_cast<float>(shares[party]);
    sample.qualified[party][0] = allocation.qualified[party] ? 1 : 0;
  }
  return forecast;
}

}  // namespace hustings
