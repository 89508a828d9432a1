#include "simulate/national_vote_sampler.hpp"

#include <array>

#include "shares/aggregates.hpp"
#include "shares/root_moments.hpp"

namespace hustings {

NationalVoteSampler::NationalVoteSampler(const ShareDistribution& distribution) {
  const CandidateTable& table = distribution.candidates;
  const ElectionDefinition& definition = distribution.get_definition();
  const SharedFactors& factors = distribution.factors;
  mean_votes_ = table.aggregate_shares(table.polled, distribution.shares, &CandidateRecord::party);
  const Matrix gradients = compute_aggregate_gradients(distribution, table.polled, &CandidateRecord::party);
  constant_votes_.resize(mean_votes_.size());
  Matrix group_gradients(mean_votes_.size(), factors.get_factor_count());
  std::vector<std::vector<std::optional<PartyIndex>>> members(mean_votes_.size());
  for (PartyIndex party; party < mean_votes_.size(); ++party) {
    if (mean_votes_[party] == 0) continue;
    const PartyIndex group = definition.get_polling_group(party);
    members[group].emplace_back(party);
    constant_votes_[group] += mean_votes_[party];
    add_scaled(group_gradients[group], gradients[party], 1);
  }
  const auto add_rows = [&](Partition partition, const Shares& all_shares, const Matrix& all_gradients) {
    Shares shares;
    Matrix rows(partition.parties.size(), factors.get_factor_count());
    for (const std::optional<PartyIndex> party : partition.parties) {
      std::ranges::copy(all_gradients[*party], rows[shares.size()].begin());
      shares.push_back(all_shares[*party]);
    }
    partition.total = static_cast<float>(compute_sum(shares));
    if (!shares.empty()) add_partition(factors, std::move(partition), std::move(shares), std::move(rows));
  };

  // The groups that are not fixed divide what the fixed ones leave, and then each group's parties divide its
  // share.
  Partition free_groups;
  for (PartyIndex group; group < members.size(); ++group) {
    if (!members[group].empty() && !std::ranges::contains(distribution.fixed_groups, group))
      free_groups.parties.emplace_back(group);
  }
  add_rows(std::move(free_groups), constant_votes_, group_gradients);
  for (PartyIndex group; group < members.size(); ++group) {
    if (members[group].size() != 1 || members[group].front() != group)
      add_rows({.parties = members[group], .group = group}, mean_votes_, gradients);
  }

  // A party that stands only outside the polled regions has a share of all votes.
  if (table.polled.size() == table.get_district_count()) return;
  DistrictList all_districts;
  for (DistrictIndex district; district < table.get_district_count(); ++district)
    all_districts.push_back(district);
  const Shares all_shares =
      table.aggregate_shares(all_districts, distribution.shares, &CandidateRecord::party);
  DistrictList unpolled = all_districts;
  std::erase_if(unpolled, [&](DistrictIndex district) {
    return definition.regions[definition.districts[district].region].polled;
  });
  const Matrix unpolled_gradients =
      compute_aggregate_gradients(distribution, unpolled, &CandidateRecord::party);
  const double unpolled_fraction = table.sum_votes(unpolled) / table.sum_votes(all_districts);
  for (PartyIndex party; party < mean_votes_.size(); ++party) {
    if (mean_votes_[party] > 0 || !(all_shares[party] > 0 && all_shares[party] < 1)) continue;
    mean_votes_[party] = all_shares[party];
    Matrix rows(2, factors.get_factor_count());
    add_scaled(rows[0], unpolled_gradients[party], unpolled_fraction);
    add_scaled(rows[1], rows[0], -1);
    add_partition(factors, {.parties = {party, std::nullopt}}, {all_shares[party], 1 - all_shares[party]},
                  std::move(rows));
  }
}

void NationalVoteSampler::add_partition(const SharedFactors& factors, Partition partition, Shares shares,
                                        Matrix gradients) {
  std::vector<double> whole_gradient(factors.get_factor_count());
  for (std::size_t k = 0; k < shares.size() && partition.group; ++k)
    add_scaled(whole_gradient, gradients[k], 1 / compute_sum(shares));
  const std::vector<double> whole_weights = factors.convert_to_inputs(whole_gradient);
  convert_to_relative_roots(shares, gradients);
  Matrix weights(shares.size(), factors.get_input_count());
  partition.first_root = root_errors_.size();
  for (std::size_t k = 0; k < shares.size(); ++k) {
    std::ranges::copy(factors.convert_to_inputs(gradients[k]), weights[k].begin());
    root_errors_.emplace_back(make_sparse_vector(weights[k], 0));
    // A party's vote is the whole times its fraction, so their covariance adds to its mean.
    const double covariance = 2 * std::sqrt(shares[k]) * compute_dot_product(weights[k], whole_weights);
    shares[k] = std::max(shares[k] - covariance, shares[k] / 2);
  }
  normalise_sum(shares);
  for (const double centre : solve_centres(shares, multiply_matrix(weights, transpose_matrix(weights))))
    partition.centres.push_back(static_cast<float>(centre));
  partitions_.push_back(std::move(partition));
}

void NationalVoteSampler::compute_votes(Grid<float>& errors, Grid<float>& votes) const {
  constexpr float kMinRoot = 1e-5F;
  for (std::size_t party = 0; party < constant_votes_.size(); ++party)
    std::ranges::fill(votes[party], static_cast<float>(constant_votes_[party]));
  for (const Partition& partition : partitions_) {
    std::array<float, kBlockSize> scales{};
    for (std::size_t k = 0; k < partition.centres.size(); ++k) {
      float* values = errors[partition.first_root + k].data();
      const float centre = partition.centres[k];
      for (std::size_t i = 0; i < kBlockSize; ++i) {
        const float root = std::max(centre + values[i], kMinRoot);
        scales[i] += values[i] = root * root;
      }
    }
    for (std::size_t i = 0; i < kBlockSize; ++i)
      scales[i] =
          (partition.group ? std::exchange(votes[*partition.group][i], 0.0F) : partition.total) / scales[i];
    for (std::size_t k = 0; k < partition.centres.size(); ++k) {
      if (!partition.parties[k]) continue;
      const float* squares = errors[partition.first_root + k].data();
      float* shares = votes[*partition.parties[k]].data();
      for (std::size_t i = 0; i < kBlockSize; ++i) shares[i] = squares[i] * scales[i];
    }
  }
}

}  // namespace hustings
