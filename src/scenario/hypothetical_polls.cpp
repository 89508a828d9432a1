#include "scenario/hypothetical_polls.hpp"

#include "base/error.hpp"

namespace hustings {

Shares project_vote_from_polls(const ShareDistribution& model, const VoteDistribution& vote, Date as_of,
                               const Parameters& parameters, const ModelOptions& options,
                               const HypotheticalPolls& polls) {
  const NationalPollSeries& series = vote.series;
  const auto home = find_home_regions(model.get_definition());
  CurrentVoteEstimate estimate = vote.current.value_or(
      CurrentVoteEstimate{as_of, vote.national.mean, std::vector<double>(series.parties.size())});
  Shares nation = model.candidates.aggregate_shares(model.candidates.polled, model.shares);
  Shares polled_shares(nation.size());
  for (std::size_t k = 0; k < series.parties.size(); ++k)
    polled_shares[series.parties[k].party] = estimate.shares[k];
  if (!polls.settings.empty())
    polled_shares = apply_vote_settings(polled_shares, polls.settings, std::nullopt);
  for (std::size_t k = 0; k < series.parties.size(); ++k)
    estimate.shares[k] = polled_shares[series.parties[k].party];

  Shares result =
      options.basic ? estimate.shares : project_national_vote(series, estimate, parameters.vote).mean;
  if (!polls.miss.empty()) {
    const auto miss = parameters.misses.find(polls.miss);
    if (miss == parameters.misses.end()) {
      std::vector<std::string> names;
      names.reserve(parameters.misses.size());
      for (const auto& [name, errors] : parameters.misses) names.push_back('"' + name + '"');
      throw_input_error(
          "No polling miss is known for \"", polls.miss, "\". ",
          names.empty() ? "This election has none." : "Choose " + format_list(names, "or") + ".");
    }
    result = project_final_polls(estimate.shares, series.election_day - estimate.day, series,
                                 parameters.vote.campaign);
    for (std::size_t k = 0; k < result.size(); ++k)
      result[k] = from_angle(to_angle(result[k]) + get_value_or_zero(miss->second, series.parties[k].id));
  }
  // As changes, so that what regional polled_shares and the lists of candidates added is kept.
  const Shares before =
      options.basic ? vote.national.mean : project_national_vote(series, vote.current, parameters.vote).mean;
  for (std::size_t k = 0; k < result.size(); ++k) {
    double& share = nation[series.parties[k].party];
    share = std::max(
        0.0, home[series.parties[k].party] ? share * result[k] / before[k] : share + result[k] - before[k]);
  }
  normalise_sum(nation);
  return nation;
}

}  // namespace hustings
