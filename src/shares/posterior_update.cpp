// Each iteration approximates every observation's likelihood by a Gaussian in the factors, solves for the
// posterior of the inputs, and then re-estimates the Student-t weights and the scales. V8 optimises a
// function only between calls, so the steps for each observation are not inlined.

#include "shares/posterior_update.hpp"

#include "shares/input_posterior.hpp"
#include "shares/input_subspace.hpp"
#include "shares/upset_variances.hpp"
#include "stats/distributions.hpp"

namespace hustings {
namespace {

constexpr double kMinNoiseVariance = 1e-6;
/// Of a district's unknown scale. It is negligible in one district. Over many, it stops the factors from
/// inflating every root, which the scales would cancel, as a way to flatten the differences between
/// districts.
constexpr double kScalePriorPrecision = 1 / (0.15 * 0.15);

class PosteriorSolver {
 public:
  PosteriorSolver(ShareDistribution& distribution, std::span<const ShareObservation> observations,
                  UpdateScope scope)
      : distribution_(distribution),
        table_(distribution.candidates),
        scope_(scope),
        observation_count_(observations.size()),
        moments_(compute_root_moments(distribution)),
        errors_(distribution.degrees_of_freedom),
        evidence_(build_evidence(distribution, moments_.centres, observations)),
        upset_variances_(compute_upset_variances(distribution, moments_, evidence_, observation_count_)),
        residual_variances_(table_.get_party_count(), 1) {}

  void solve_posterior() {
    constexpr int kMaxIterations = 10;
    constexpr double kTolerance = 5e-4;
    const SharedFactors& factors =
        subspace_.emplace(distribution_.factors, find_observed_factors(evidence_, distribution_))
            .get_factors();
    factor_means_.assign(factors.get_factor_count(), 0);
    group_variances_.assign(factors.groups.size(), 1);
    for (int iteration = 1;; ++iteration) {
      FactorLikelihood likelihood(factors.get_factor_count());
      for (ShareEvidence& evidence : evidence_.shares) add_likelihood(evidence, likelihood);
      for (const PairEvidence& evidence : evidence_.pairs) add_pair_likelihood(evidence, likelihood);
      for (const PairEvidence& evidence : evidence_.pair_winners)
        add_lead_likelihood(evidence.loadings, -evidence.error + get_shared_mean(evidence.loadings),
                            get_noise_variance(evidence), likelihood);
      for (const ShareObservation* observation : evidence_.plurality_winners)
        add_plurality_likelihood(*observation, likelihood);
      posterior_ = solve_input_posterior(factors, likelihood, group_variances_);
      double largest_change = 0;
      for (std::size_t k = 0; k < factor_means_.size(); ++k) {
        const double mean = compute_sparse_product(factors.mixing[k], posterior_.mean);
        largest_change = std::max(largest_change, std::abs(mean - std::exchange(factor_means_[k], mean)));
      }
      for (ShareEvidence& evidence : evidence_.shares) update_residuals(evidence);
      if (iteration == kMaxIterations || (iteration > 2 && largest_change < kTolerance)) return;
      if (scope_ == UpdateScope::everything) update_group_variances();
      update_t_weights();
    }
  }

  void apply_posterior() {
    CandidateVector centres = moments_.centres;
    for (std::size_t c = 0; c < centres.size(); ++c) {
      if (distribution_.shares[c] > 0) centres[c] += get_shared_mean(distribution_.factors.get_loadings(c));
    }
    Preferences& preferences = distribution_.preferences;
    for (std::size_t party = 0; party < preferences.flow_loadings.size(); ++party)
      preferences.party_flow_offsets[party] += get_shared_mean(preferences.flow_loadings[party]);
    CandidateVector variances(centres.size());
    for (std::size_t c = 0; c < centres.size(); ++c) variances[c] = get_residual_variance(c);
    for (const ShareEvidence& evidence : evidence_.shares) apply_share_evidence(evidence, centres, variances);
    for (const PairEvidence& evidence : evidence_.pairs) apply_pair_evidence(evidence, centres, variances);
    for (std::size_t c = 0; c < centres.size(); ++c) distribution_.deviations[c] = std::sqrt(variances[c]);
    if (scope_ == UpdateScope::everything) narrow_factors();

    const Matrix factor_covariance = distribution_.factors.compute_covariance();
    for (std::size_t district = 0; district < table_.get_district_count(); ++district) {
      const Shares shares =
          compute_expected_shares(table_.slice_district(district, centres),
                                  compute_root_covariance(distribution_, factor_covariance, district));
      for (std::size_t i = 0; i < shares.size(); ++i) {
        double& share = distribution_.shares[table_.offsets[district] + i];
        if (share > 0) share = std::max(shares[i], kTraceShare);
      }
    }
  }

 private:
  [[nodiscard]] double get_shared_mean(std::span<const SparseEntry> loadings) const {
    return compute_sparse_product(loadings, factor_means_);
  }
  [[nodiscard]] double get_residual_variance(std::size_t candidate) const {
    return square(distribution_.deviations[candidate]) *
               residual_variances_[table_.records[candidate].party] +
           upset_variances_[candidate];
  }
  /// The weight of a residual whose square is `squared_error` times its variance. It may exceed 1.
  [[nodiscard]] double compute_t_weight(double squared_error) const {
    return (distribution_.degrees_of_freedom + 1) / (distribution_.degrees_of_freedom - 2 + squared_error);
  }

  /// With precisions p and directions u, integrating out the scale leaves the weight matrix
  /// diag(p) - (p u)(p u)' / (sum(p u^2) + kScalePriorPrecision).
  [[gnu::noinline]] void add_likelihood(ShareEvidence& evidence, FactorLikelihood& likelihood) const {
    SparseVector scale_loadings;
    double scale_error = 0;
    double scale_precision = kScalePriorPrecision;
    for (RootEvidence& root : evidence.roots) {
      root.noise_variance = get_residual_variance(root.candidate) / root.t_weight +
                            evidence.observation->variance + kMinNoiseVariance;
      const double precision = 1 / root.noise_variance;
      likelihood.add_term(root.loadings, precision * root.error, precision);
      append_scaled(scale_loadings, root.loadings, precision * root.direction);
      scale_error += precision * root.direction * root.error;
      scale_precision += precision * square(root.direction);
    }
    likelihood.add_term(scale_loadings, -scale_error / scale_precision, -1 / scale_precision);
  }

  /// The variance of a pair's share from the district's residuals and its own flows.
  [[nodiscard]] double get_noise_variance(const PairEvidence& evidence) const {
    const std::vector<double>& slopes = evidence.linearisation.root_slopes;
    double variance = evidence.linearisation.flow_variance + kMinNoiseVariance;
    for (std::size_t i = 0; i < slopes.size(); ++i)
      variance +=
          square(slopes[i]) * get_residual_variance(table_.offsets[evidence.observation->district] + i);
    return variance / evidence.t_weight;
  }

  [[gnu::noinline]] void add_pair_likelihood(const PairEvidence& evidence,
                                             FactorLikelihood& likelihood) const {
    const double precision = 1 / (get_noise_variance(evidence) + evidence.observation->variance);
    likelihood.add_term(evidence.loadings, precision * evidence.error, precision);
  }

  /// A Fisher scoring step for the likelihood that a lead, now expected to be `lead`, is positive.
  void add_lead_likelihood(std::span<const SparseEntry> loadings, double lead, double variance,
                           FactorLikelihood& likelihood) const {
    constexpr double kMaxStandardLead = 20;
    const double deviation = std::sqrt(variance);
    const double standard_lead = std::clamp(lead / deviation, -kMaxStandardLead, kMaxStandardLead);
    const double density = errors_.compute_density(standard_lead) / deviation;
    const double slope = density / errors_.compute_tail(-standard_lead);
    // In a Student-t tail the Fisher information of an upset vanishes, and an unbounded step diverges. This
    // curvature limits the step to the deficit plus one deviation.
    const double min_curvature = standard_lead < 0 ? slope / (deviation * (1 - standard_lead)) : 0;
    const double curvature = std::max(slope * density / errors_.compute_tail(standard_lead), min_curvature);
    likelihood.add_term(loadings, slope + curvature * get_shared_mean(loadings), curvature);
  }

  /// The winner's lead over the maximum of its rivals' roots, which is approximated by a log-sum-exp.
  [[gnu::noinline]] void add_plurality_likelihood(const ShareObservation& observation,
                                                  FactorLikelihood& likelihood) const {
    constexpr double kMinRivalWeight = 0.01;
    constexpr double kSoftness = 0.8;  // times the residuals' deviation: matches E max of two equal rivals
    const std::size_t winner = table_.offsets[observation.district] + *observation.winner;
    const auto get_root = [&](std::size_t c) {
      return moments_.centres[c] + get_shared_mean(distribution_.factors.get_loadings(c));
    };
    std::vector<std::size_t> rivals;
    std::vector<double> weights;
    for (const std::size_t c : table_.get_candidate_indices(observation.district)) {
      if (c == winner || distribution_.shares[c] == 0) continue;
      rivals.push_back(c);
      weights.push_back(get_root(c));
    }
    const auto strongest = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
    const double strongest_root = weights[strongest];
    const double softness =
        kSoftness * std::sqrt(get_residual_variance(rivals[strongest]) + kMinNoiseVariance);
    for (double& weight : weights) weight = std::exp((weight - strongest_root) / softness);
    const double lead = get_root(winner) - strongest_root - softness * std::log(compute_sum(weights));
    normalise_sum(weights);
    SparseVector loadings;
    append_scaled(loadings, distribution_.factors.get_loadings(winner), 1);
    double variance = get_residual_variance(winner) + kMinNoiseVariance;
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      if (weights[i] > kMinRivalWeight)
        append_scaled(loadings, distribution_.factors.get_loadings(rivals[i]), -weights[i]);
      variance += weights[i] * get_residual_variance(rivals[i]);
    }
    add_lead_likelihood(loadings, lead, variance, likelihood);
  }

  [[gnu::noinline]] void update_residuals(ShareEvidence& evidence) const {
    WeightedMean scale;
    for (RootEvidence& root : evidence.roots) {
      root.residual = root.error - get_shared_mean(root.loadings);
      scale.add_value(root.residual / root.direction, square(root.direction) / root.noise_variance);
    }
    evidence.scale = scale.get_shrunk_mean(0, kScalePriorPrecision);
    for (RootEvidence& root : evidence.roots) root.residual -= evidence.scale * root.direction;
  }

  /// Sets each group's variance to its posterior mean. The prior is the inverse gamma that makes its inputs a
  /// t.
  void update_group_variances() {
    // A few districts cannot show that the shared errors are large everywhere.
    constexpr double kMaxVariancePerObservation = 0.25;
    const double max_variance = 1 + kMaxVariancePerObservation * static_cast<double>(observation_count_);
    const SharedFactors& factors = subspace_->get_factors();
    std::vector<double> squares(factors.groups.size());
    determined_counts_.assign(factors.groups.size(), 0);
    for (std::size_t input = 0; input < factors.get_input_count(); ++input) {
      const std::size_t group = factors.input_groups[input];
      const auto row = posterior_.covariance_root[input];
      squares[group] += square(posterior_.mean[input]);
      determined_counts_[group] += std::max(0.0, 1 - compute_dot_product(row, row) / group_variances_[group]);
    }
    for (std::size_t group = 0; group < squares.size(); ++group) {
      const double prior_count = factors.groups[group].degrees_of_freedom - 2;
      group_variances_[group] =
          std::min({(prior_count + squares[group]) / (prior_count + determined_counts_[group]), max_variance,
                    distribution_.factors.groups[group].max_variance});
    }
  }

  /// Also re-estimates each party's residual variance, which is shrunk towards that of all parties.
  [[gnu::noinline]] void update_t_weights() {
    constexpr double kPriorCount = 20;        // residuals: the weight of each variance's prior
    constexpr double kContenderShare = 0.25;  // smaller candidates count in proportion to their shares
    double ratio_count = 0;
    for (const ShareEvidence& evidence : evidence_.shares)
      ratio_count += static_cast<double>(evidence.roots.size() - 1);
    // Fitted factors absorb part of the residuals.
    const double inflation =
        ratio_count / std::max(ratio_count - compute_sum(determined_counts_), ratio_count / 3);
    WeightedMean overall;
    std::vector<WeightedMean> by_party(residual_variances_.size());
    for (ShareEvidence& evidence : evidence_.shares) {
      double scale_precision = kScalePriorPrecision;
      for (const RootEvidence& root : evidence.roots)
        scale_precision += square(root.direction) / root.noise_variance;
      for (RootEvidence& root : evidence.roots) {
        // The residual with the scale estimated from the other candidates alone, and the variance that they
        // add.
        const double other_precision = scale_precision - square(root.direction) / root.noise_variance;
        const double held_out_residual = root.residual * scale_precision / other_precision;
        const double own_variance = get_residual_variance(root.candidate);
        const double variance =
            own_variance + evidence.observation->variance + square(root.direction) / other_precision;
        const double squared_error = inflation * square(held_out_residual) / variance;
        const double t_weight = compute_t_weight(squared_error);
        root.t_weight = std::min(1.0, t_weight);
        const PartyIndex party = table_.records[root.candidate].party;
        const double relevance =
            std::min(1.0, square(root.direction) / kContenderShare) * own_variance / variance;
        for (WeightedMean* mean : {&overall, &by_party[party]})
          mean->add_value(t_weight * squared_error * residual_variances_[party], relevance);
      }
    }
    for (PairEvidence& evidence : evidence_.pairs) {
      const double variance =
          get_noise_variance(evidence) * evidence.t_weight + evidence.observation->variance;
      evidence.t_weight = std::min(
          1.0, compute_t_weight(square(evidence.error - get_shared_mean(evidence.loadings)) / variance));
    }
    const double overall_variance = overall.get_shrunk_mean(1, kPriorCount);
    for (std::size_t party = 0; party < by_party.size(); ++party) {
      residual_variances_[party] = scope_ == UpdateScope::everything
                                       ? by_party[party].get_shrunk_mean(overall_variance, kPriorCount)
                                       : std::max(1.0, overall_variance);
    }
  }

  /// Each observed root moves towards its observation, and retains the rest of its error.
  [[gnu::noinline]] void apply_share_evidence(const ShareEvidence& evidence, CandidateVector& centres,
                                              CandidateVector& variances) {
    constexpr double kMinScale = 0.2;
    for (const RootEvidence& root : evidence.roots) {
      const double retained = evidence.observation->variance / root.noise_variance;
      // The residuals' linear scale would change the observed ratios where a root is far from its expected
      // value.
      const double observed = centres[root.candidate] + root.residual + evidence.scale * root.direction;
      centres[root.candidate] =
          std::lerp(observed / std::max(1 + evidence.scale, kMinScale), centres[root.candidate], retained);
      variances[root.candidate] *= retained / root.t_weight;
      distribution_.factors.scale_loadings(root.candidate, retained);
      if (evidence.observation->shared_error > 0)
        distribution_.factors.add_loading(root.candidate, root.loadings.back().index,
                                          (retained - 1) * root.loadings.back().weight);
    }
  }

  void apply_pair_evidence(const PairEvidence& evidence, CandidateVector& centres,
                           CandidateVector& variances) {
    const std::vector<double>& slopes = evidence.linearisation.root_slopes;
    const double variance = get_noise_variance(evidence) + evidence.observation->variance;
    const double residual = evidence.error - get_shared_mean(evidence.loadings);
    const double retained = evidence.observation->variance / variance;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      const std::size_t c = table_.offsets[evidence.observation->district] + i;
      centres[c] += variances[c] / evidence.t_weight * slopes[i] * residual / variance;
      if (retained == 0) continue;  // the winner is known, and the first preferences are not
      // A two-party vote says little of the size of a candidate outside the blocs, who may yet win.
      if (!evidence.observation->pair && !table_.definition->is_in_two_party_bloc(table_.records[c].party))
        continue;
      variances[c] *= retained / evidence.t_weight;
      distribution_.factors.scale_loadings(c, retained);
    }
  }

  void narrow_factors() {
    SharedFactors& factors = distribution_.factors;
    subspace_->apply_covariance(posterior_.covariance_root, group_variances_, factors);
    for (std::size_t group = 0; group < factors.groups.size(); ++group)
      factors.groups[group].degrees_of_freedom += determined_counts_[group];
  }

  ShareDistribution& distribution_;
  const CandidateTable& table_;
  UpdateScope scope_;
  std::size_t observation_count_;
  RootMoments moments_;
  UnitVarianceT errors_;
  Evidence evidence_;
  CandidateVector upset_variances_;

  std::optional<InputSubspace> subspace_;
  InputPosterior posterior_;  ///< of the subspace's coordinates
  std::vector<double> factor_means_;
  std::vector<double> group_variances_;  ///< by InputGroup
  std::vector<double>
      determined_counts_;  ///< by InputGroup: the effective number of inputs that the evidence determines
  std::vector<double> residual_variances_;  ///< by party: multiplies the prior variances
};

}  // namespace

void update_posterior(ShareDistribution& distribution, std::span<const ShareObservation> observations,
                      UpdateScope scope) {
  if (observations.empty()) return;
  PosteriorSolver solver(distribution, observations, scope);
  solver.solve_posterior();
  solver.apply_posterior();
}

}  // namespace hustings
