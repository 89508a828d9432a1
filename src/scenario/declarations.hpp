#pragma once

// Election night: a model conditioned on results and on partial counts.

#include "districts/district_model.hpp"
#include "scenario/count_progress.hpp"

namespace hustings {

struct DistrictProgress {
  double counted = 0;  ///< the fraction of first preferences
  /// In the final pair if one is reported, and otherwise in first preferences.
  std::optional<PartyIndex> leader;
  bool is_tied = false;  ///< `leader` was drawn by lot
};
/// By district; empty for one that has not reported.
using CountProgress = std::vector<std::optional<DistrictProgress>>;

/// The districts that have declaration times, the earliest first.
DistrictList get_declaration_order(const ElectionResult& result);
/// One district of a final result.
Declaration make_final_declaration(const ElectionResult& result, DistrictIndex district);

/// Why the declaration cannot be right, if it cannot. The text is for readers.
std::optional<std::string> find_contradiction(const ElectionDefinition& definition,
                                              const Declaration& declaration);

/// Updates the model's factors, scales and turnout, and declares each district whose winner is given or
/// follows from a complete count. A tie is drawn by lot from `seed`. Throws an InputError for a
/// contradiction, a repeated district, or votes for a party that has withdrawn.
CountProgress apply_declarations(DistrictModel& model, std::span<const Declaration> declarations,
                                 std::uint64_t seed);

}  // namespace hustings
