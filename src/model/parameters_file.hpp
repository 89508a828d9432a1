#pragma once

// Parameters files, and the choice between an election's own and the defaults.

#include "model/parameters.hpp"

namespace hustings {

/// Parses and validates a file of either format. `file` is the name that begins each error message.
Parameters parse_parameters_file(std::string_view text, const std::string& file);

/// The text of a parameters file, to four significant figures.
std::string format_parameters_file(const Parameters& parameters);

/// The latest default set that was fitted only on elections before `day`, or the priors if there is none.
Parameters select_default_parameters(Date day);

/// The election's own parameters if they were fitted only on elections before `as_of`, and otherwise the
/// defaults.
Parameters select_parameters(const Election& election, Date as_of, std::vector<std::string>& warnings);

/// The earlier elections whose polling miss a scenario can repeat.
std::vector<std::string> list_polling_misses(const Election& election);

std::string_view get_component_name(Component component);
/// Throws InputError if `name` is not a component's.
Component find_component(const std::string& name);

}  // namespace hustings
