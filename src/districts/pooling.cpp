#include "districts/pooling.hpp"

#include "stats/summary.hpp"
#include "vote/poll_series.hpp"

namespace hustings {
namespace {

// Standard deviations of the random effects, as parts of each term's prior standard deviation.
constexpr double kBetweenElections = 0.55;
constexpr double kBetweenFamilies = 0.45;
constexpr double kBetweenCountries = 0.45;

/// A Gaussian with these means, and with `scale` times the terms' prior standard deviations.
TermLikelihood make_term_prior(std::span<const Term> terms, std::span<const double> means, double scale) {
  TermLikelihood prior(terms.size());
  for (std::size_t t = 0; t < terms.size(); ++t) {
    prior.precision[t][t] = 1 / square(scale * terms[t].prior_deviation);
    prior.information[t] = prior.precision[t][t] * means[t];
  }
  return prior;
}

std::vector<double> compute_posterior_mean(const TermLikelihood& posterior) {
  return multiply_matrix(invert_matrix(posterior.precision), posterior.information);
}

/// Integrates out a random effect of covariance V: by the Woodbury identity, both the precision P and the
/// information are multiplied by I - P (P + V^-1)^-1.
TermLikelihood add_random_effect(std::span<const Term> terms, const TermLikelihood& likelihood,
                                 double scale) {
  TermLikelihood sum = make_term_prior(terms, std::vector<double>(terms.size()), scale);
  sum.add_likelihood(likelihood);
  const Matrix gain = multiply_matrix(likelihood.precision, invert_matrix(sum.precision));
  TermLikelihood absorbed(terms.size());
  absorbed.precision = multiply_matrix(gain, likelihood.precision);
  absorbed.information = multiply_matrix(gain, likelihood.information);
  TermLikelihood result = likelihood;
  result.add_likelihood(absorbed, -1);
  return result;
}

/// By family: the likelihood of its mean coefficients.
std::map<std::string_view, TermLikelihood> group_by_family(std::span<const Term> terms,
                                                           std::span<const ElectionLikelihood> elections) {
  std::map<std::string_view, TermLikelihood> families;
  for (const ElectionLikelihood& election : elections) {
    families.try_emplace(election.family, terms.size())
        .first->second.add_likelihood(election.likelihood, election.weight);
  }
  return families;
}

}  // namespace

void TermLikelihood::add_observation(std::span<const double> values, double outcome, double weight) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == 0) continue;
    const double weighted = weight * values[i];
    const std::span<double> row = precision[i];
    for (std::size_t j = 0; j < values.size(); ++j) row[j] += weighted * values[j];
    information[i] += weighted * outcome;
  }
}

void TermLikelihood::add_likelihood(const TermLikelihood& other, double weight) {
  for (std::size_t i = 0; i < information.size(); ++i) {
    for (std::size_t j = 0; j < information.size(); ++j) precision[i][j] += weight * other.precision[i][j];
    information[i] += weight * other.information[i];
  }
}

TermLikelihood add_election_variation(std::span<const Term> terms, const TermLikelihood& likelihood) {
  return add_random_effect(terms, likelihood, kBetweenElections);
}

std::vector<double> estimate_coefficients(std::span<const Term> terms, const TermLikelihood& likelihood) {
  TermLikelihood posterior = make_term_prior(terms, get_coefficients(terms, {}), 1);
  posterior.add_likelihood(likelihood);
  return compute_posterior_mean(posterior);
}

std::vector<double> pool_world(std::span<const Term> terms, std::span<const ElectionLikelihood> elections) {
  std::map<std::string_view, TermLikelihood> countries;
  for (const auto& [family, likelihood] : group_by_family(terms, elections)) {
    countries.try_emplace(get_family_country(family), terms.size())
        .first->second.add_likelihood(add_random_effect(terms, likelihood, kBetweenFamilies));
  }
  TermLikelihood world(terms.size());
  for (const auto& [country, likelihood] : countries)
    world.add_likelihood(add_random_effect(terms, likelihood, kBetweenCountries));
  return estimate_coefficients(terms, world);
}

std::vector<double> pool_family(std::span<const Term> terms, std::span<const double> world,
                                std::span<const ElectionLikelihood> elections, std::string_view family) {
  constexpr double kWorldError = 0.35;  // of a mean over about five countries
  const auto families = group_by_family(terms, elections);
  TermLikelihood country = make_term_prior(terms, world, std::hypot(kBetweenCountries, kWorldError));
  for (const auto& [name, likelihood] : families) {
    if (name != family) country.add_likelihood(add_random_effect(terms, likelihood, kBetweenFamilies));
  }
  TermLikelihood posterior = add_random_effect(terms, country, kBetweenFamilies);
  if (const auto own = families.find(family); own != families.end()) posterior.add_likelihood(own->second);
  return compute_posterior_mean(posterior);
}

}  // namespace hustings
