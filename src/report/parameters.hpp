#pragma once

// The wording of fitted parameters.

#include "model/parameters.hpp"

namespace hustings {

/// A sentence that says which parameters a forecast used.
std::string describe_parameter_source(const Parameters& parameters);

/// A text table of the main estimates of `fitted`, beside those of `defaults`.
std::string format_estimates_table(const Parameters& fitted, const Parameters& defaults);

/// A space and a sentence if nothing is known of the preference flows, and otherwise nothing.
std::string describe_assumed_flows(const ElectionDefinition& definition, const Parameters& parameters);

}  // namespace hustings
