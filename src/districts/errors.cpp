#include "districts/errors.hpp"

namespace hustings {
namespace {

struct ErrorTerm {
  Term term;
  double (*compute_value)(ErrorKind, const CandidateFeatures&);
};

using ErrorFeatures = const CandidateFeatures&;

template <ErrorKind Kind>
double indicate_kind(ErrorKind kind, ErrorFeatures /*features*/) {
  return kind == Kind ? 1 : 0;
}

/// Zero at a churn of 8 points, a usual value.
double compute_log_churn(ErrorKind kind, ErrorFeatures f) {
  constexpr double kMaxChurn = 0.35;  // about the largest in a training election
  const bool is_local = kind == ErrorKind::residual || kind == ErrorKind::region;
  return std::log((std::min(is_local ? f.churn : f.area_churn, kMaxChurn) + 0.05) / 0.13);
}

/// From 0 for a share of zero to 1 for a share that can win.
double compute_contention(ErrorFeatures f) { return std::min(1.0, f.share / 0.25); }

constexpr double select_residual(ErrorKind kind, double value) {
  return kind == ErrorKind::residual ? value : 0;
}

constexpr ErrorTerm kDistrictErrorTerms[] = {
    // Every source of error.
    {{"base", -3.4, 0.45}, [](ErrorKind, ErrorFeatures) { return 1.0; }},
    {{"churn", 0.3, 0.2}, compute_log_churn},
    {{"volatility", 0.2, 0.2}, [](ErrorKind, ErrorFeatures f) { return f.volatility; }},
    {{"short-term", 0.2, 0.2}, [](ErrorKind, ErrorFeatures f) { return f.short_term; }},
    {{"multi-member", -0.4, 0.4}, [](ErrorKind, ErrorFeatures f) { return f.is_multi_member ? 1.0 : 0.0; }},

    // Shared factors, relative to `base`.
    {{"region", -0.6, 0.45}, indicate_kind<ErrorKind::region>},
    {{"similarity", -1.2, 0.4}, indicate_kind<ErrorKind::similarity>},
    {{"shape", -0.6, 0.4}, indicate_kind<ErrorKind::shape>},
    {{"contender", -0.4, 0.4}, indicate_kind<ErrorKind::contender>},
    {{"holder", -0.6, 0.4}, indicate_kind<ErrorKind::holder>},
    {{"polarisation", -0.6, 0.4}, indicate_kind<ErrorKind::polarisation>},
    {{"realignment", -0.6, 0.4}, indicate_kind<ErrorKind::realignment>},
    {{"protest", -0.6, 0.4}, indicate_kind<ErrorKind::protest>},
    {{"shared-churn", 0.1, 0.2},
     [](ErrorKind kind, ErrorFeatures f) {
       return kind == ErrorKind::residual ? 0 : compute_log_churn(kind, f);
     }},
    {{"role-churn", 0.2, 0.3},
     [](ErrorKind kind, ErrorFeatures f) {
       // The loadings on `protest` already grow with the swing.
       const bool is_role = kind >= ErrorKind::shape && kind != ErrorKind::protest;
       return is_role ? compute_log_churn(kind, f) : 0;
     }},
    {{"regional-volatility", 0.2, 0.3},
     [](ErrorKind kind, ErrorFeatures f) { return kind == ErrorKind::region ? f.regional_volatility : 0; }},
    {{"minor-role", 0.3, 0.4},
     [](ErrorKind kind, ErrorFeatures f) {
       return kind == ErrorKind::contender || kind == ErrorKind::holder ? f.is_minor : 0;
     }},

    // Residuals.
    {{"size", 0.5, 0.5},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, std::min(std::sqrt(f.share) - 0.6, 0.0));
     }},
    {{"small-party", 0.3, 0.3},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, f.is_minor * compute_contention(f));
     }},
    {{"individual", 0.5, 0.4},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.is_independent); }},
    {{"personal", 0.6, 0.4},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, f.is_independent || f.has_personal_vote ? compute_contention(f) : 0);
     }},
    {{"sitting-independent", 0, 0.5},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, f.is_independent && f.is_defending);
     }},
    {{"prominent", 0.4, 0.3},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, f.is_partisan && (f.is_defector || (f.is_leader && !f.is_defending)));
     }},
    {{"party-rival", 1.2, 0.4},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.has_party_rival); }},
    {{"imputed", 0.3, 0.3},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.is_partisan && f.is_imputed); }},
    // A party that stood in few districts chose them, so its vote there says little of another.
    {{"extrapolated", 0.5, 0.4},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, f.extrapolation * compute_contention(f));
     }},
    {{"outlier", 0.5, 0.6},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(kind, std::min(std::abs(f.lean), kMaxLean));
     }},
    {{"previous-change", 0.1, 0.15},
     [](ErrorKind kind, ErrorFeatures f) {
       return select_residual(
           kind, f.previous_change
                     ? std::log((std::min(std::abs(*f.previous_change), kMaxPreviousChange) + 0.02) / 0.045)
                     : 0);
     }},
    {{"small-district", 0.1, 0.2},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.small_electorate); }},
    {{"redrawn", 0.4, 0.3}, [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.redrawn); }},
    {{"unpolled", 0.3, 0.3},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.is_unpolled); }},
    {{"upheaval", 0.4, 0.3},
     [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.has_upheaval); }},
    {{"turnover", 1, 0.7}, [](ErrorKind kind, ErrorFeatures f) { return select_residual(kind, f.turnover); }},
};

}  // namespace

std::vector<Term> get_error_terms() {
  std::vector<Term> terms;
  for (const ErrorTerm& row : kDistrictErrorTerms) terms.push_back(row.term);
  return terms;
}

std::vector<double> compute_error_values(ErrorKind kind, const CandidateFeatures& features) {
  std::vector<double> values;
  values.reserve(std::size(kDistrictErrorTerms));
  for (const ErrorTerm& row : kDistrictErrorTerms) values.push_back(row.compute_value(kind, features));
  return values;
}

double compute_error_deviation(std::span<const double> values, std::span<const double> coefficients) {
  return std::min(std::exp(compute_dot_product(values, coefficients)), kMaxErrorDeviation);
}

double compute_error_deviation(ErrorKind kind, const CandidateFeatures& features,
                               std::span<const double> coefficients) {
  std::array<double, std::size(kDistrictErrorTerms)> values{};
#pragma GCC unroll 64  // which lets the compiler inline each term
  for (std::size_t t = 0; t < std::size(kDistrictErrorTerms); ++t)
    values[t] = kDistrictErrorTerms[t].compute_value(kind, features);
  return compute_error_deviation(values, coefficients);
}

}  // namespace hustings
