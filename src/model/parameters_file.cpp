#include "model/parameters_file.hpp"

#include <cmath>

#include "base/error.hpp"
#include "districts/effects.hpp"
#include "districts/errors.hpp"
#include "json/codec.hpp"
#include "model/stored_parameters.hpp"

namespace hustings {
namespace {

/// A JSON array of parameters files, by increasing `fitted_through`. `npm run fit` writes it.
constexpr char kDefaultParametersText[] = {
#embed "../../data/default-parameters.json"
};

template <class T>
ParameterRange find_range(std::string_view name) {
  if constexpr (requires { T::kRanges; }) {
    static_assert(
        std::ranges::all_of(T::kRanges,
                            [](const ParameterRange& range) { return T::kFieldNames.contains(range.name); }),
        "kRanges names a member that the struct does not have");
    const auto found = std::ranges::find(T::kRanges, name, &ParameterRange::name);
    if (found != std::end(T::kRanges)) return *found;
  }
  return {name};
}

/// Calls `visit(range, number)` on every real number within `value`, whose own range is `range`.
template <class T, class Visit>
void visit_numbers(T& value, const ParameterRange& range, const Visit& visit) {
  if constexpr (std::is_same_v<T, double>) {
    visit(range, value);
  } else if constexpr (json::kIsInstanceOf<T, std::optional>) {
    if (value) visit_numbers(*value, range, visit);
  } else if constexpr (json::kIsInstanceOf<T, std::vector>) {
    for (auto& item : value) visit_numbers(item, range, visit);
  } else if constexpr (json::kIsInstanceOf<T, std::map>) {
    for (auto& [key, item] : value) visit_numbers(item, range, visit);
  } else if constexpr (requires { T::kFieldNames; }) {
    std::string_view names = T::kFieldNames;
    value.apply_to_fields(
        [&](auto&... field) { (visit_numbers(field, find_range<T>(json::pop_name(names)), visit), ...); });
  }
}

void validate_range(const ParameterRange& range, double value, const std::string& file) {
  if (value >= range.minimum && value <= range.maximum) return;
  throw_input_error(file, ": ", range.name, " must be from ", format_fixed(range.minimum, 4), " to ",
                    format_fixed(range.maximum, 4), ", not ", format_fixed(value, 4), ".");
}

ParameterRange get_term_range(const Term& term) {
  const double half_width = Term::kRangeInDeviations * term.prior_deviation;
  return {term.name, term.prior - half_width, term.prior + half_width};
}

/// `key` is the JSON key of `values`.
void validate_terms(std::span<const Term> terms, const ValuesByName& values, std::string_view key,
                    const std::string& file) {
  for (const auto& [name, value] : values) {
    const auto term = std::ranges::find(terms, name, &Term::name);
    if (term == terms.end()) {
      std::vector<std::string> names;
      for (const Term& known : terms) names.emplace_back(known.name);
      throw_input_error(file, ": seats.", key, " has the unknown name \"", name, "\"; expected ",
                        format_list(names, "or"), ".");
    }
    validate_range(get_term_range(*term), value, file);
  }
}

/// Overwrites `values` with each of `converted` that is one of `terms`, limited to the term's range.
void merge_terms(std::span<const Term> terms, const ValuesByName& converted, ValuesByName& values) {
  for (const Term& term : terms) {
    const ParameterRange range = get_term_range(term);
    if (const auto found = converted.find(std::string(term.name)); found != converted.end())
      values[found->first] = std::clamp(found->second, range.minimum, range.maximum);
  }
}

/// Converts format 1's district terms. Those that it lacks take the defaults as of `day`.
void migrate_format_1(StoredDistrictParameters& seats, Date day) {
  constexpr double kFormat1Uniform = 0.3;  // its prior
  constexpr double kMinDeviation = 1e-4;
  const DistrictParameters defaults = select_default_parameters(day).seats;
  ValuesByName effects = seats.effects;
  // Format 1 gave transition swing the weight that uniform and proportional swing left. The weight of its
  // proportional swing goes to the swing in roots, which is the nearest form.
  if (effects.contains("uniform") || effects.contains("proportional")) {
    effects["transition"] = 1 - effects.try_emplace("uniform", kFormat1Uniform).first->second -
                            std::exchange(effects["proportional"], 0);
  }
  // The baseline now gives every defector the vote that these two added.
  effects.erase("defector");
  effects.erase("deserted");
  // Its `protest` was the whole of that effect, against a government too.
  if (effects.contains("protest")) effects["government-protest"] = 0;
  seats.effects = defaults.effects;
  merge_terms(get_effect_terms(), effects, seats.effects);

  ValuesByName errors = seats.spread;
  seats.spread = defaults.errors;
  merge_terms(get_error_terms(), errors, seats.spread);
  // Format 1 had no shape or role factors, so half of these variances belongs to them.
  const double log_base = get_coefficients(get_error_terms(), seats.spread).front();
  for (const auto& [name, deviation] :
       {std::pair{"region", seats.region}, std::pair{"similarity", seats.similarity}}) {
    if (deviation)
      errors[name] = std::log(std::max(*deviation, kMinDeviation) / std::numbers::sqrt2) - log_base;
  }
  merge_terms(get_error_terms(), errors, seats.spread);
  seats.region = seats.similarity = std::nullopt;
}

Parameters convert_stored_parameters(StoredParameters stored, ParameterSource source) {
  const StoredDistrictParameters& seats = stored.seats;
  return {std::move(stored.command),
          std::move(stored.fitted_on),
          stored.fitted_through,
          std::move(stored.vote),
          {.effects = seats.effects,
           .errors = seats.spread,
           .degrees_of_freedom = seats.freedom,
           .apart = seats.apart,
           .regional_poll = seats.regional_poll,
           .seat_poll = seats.seat_poll,
           .pendulum = seats.pendulum,
           .split_slope = seats.split_slope,
           .newcomers = {seats.newcomer, seats.new_independent.value_or(seats.newcomer), seats.breakthrough},
           .seat_estimates = {seats.estimate_common_variance, seats.pollster_variances}},
          std::move(stored.flows),
          std::move(stored.misses),
          source};
}

}  // namespace

Parameters parse_parameters_file(std::string_view text, const std::string& file) {
  auto stored = json::decode<StoredParameters>(text, file);
  if (stored.format < 1 || stored.format > kParametersFormat) {
    throw_input_error(file, " has format ", stored.format,
                      ", and this version of Hustings reads formats 1 to ", kParametersFormat, ".");
  }
  visit_numbers(stored, {},
                [&](const ParameterRange& range, double value) { validate_range(range, value, file); });
  if (stored.format == 1) migrate_format_1(stored.seats, stored.fitted_through.value_or(Date{}) + 1);
  if (stored.seats.region || stored.seats.similarity)
    throw_input_error(
        file,
        ": seats.region and seats.similarity belong to format 1; in format 2 they are in seats.spread.");
  validate_terms(get_effect_terms(), stored.seats.effects, "effects", file);
  validate_terms(get_error_terms(), stored.seats.spread, "spread", file);
  return convert_stored_parameters(std::move(stored), ParameterSource::election);
}

std::string format_parameters_file(const Parameters& parameters) {
  const DistrictParameters& seats = parameters.seats;
  StoredParameters stored{kParametersFormat,
                          parameters.command,
                          parameters.fitted_on,
                          parameters.fitted_through,
                          parameters.vote,
                          {.effects = seats.effects,
                           .spread = seats.errors,
                           .freedom = seats.degrees_of_freedom,
                           .apart = seats.apart,
                           .regional_poll = seats.regional_poll,
                           .seat_poll = seats.seat_poll,
                           .newcomer = seats.newcomers.other_share,
                           .new_independent = seats.newcomers.independent_share,
                           .breakthrough = seats.newcomers.breakthrough,
                           .pendulum = seats.pendulum,
                           .split_slope = seats.split_slope,
                           .estimate_common_variance = seats.seat_estimates.common_variance,
                           .pollster_variances = seats.seat_estimates.pollster_variances},
                          parameters.flows,
                          parameters.misses};
  visit_numbers(stored, {}, [](const ParameterRange& /*range*/, double& value) {
    constexpr double kMinMagnitude = 1e-3;  // a smaller value keeps six decimals
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(std::max(std::abs(value), kMinMagnitude))));
    value = std::round(value * scale) / scale;
  });
  return json::encode(stored, 2) + "\n";
}

Parameters select_default_parameters(Date day) {
  static const auto kSets = json::decode<std::vector<StoredParameters>>(
      {kDefaultParametersText, sizeof kDefaultParametersText}, "the default parameters");
  for (const StoredParameters& set : std::views::reverse(kSets)) {
    if (set.fitted_through < day) return convert_stored_parameters(set, ParameterSource::defaults);
  }
  return {};
}

Parameters select_parameters(const Election& election, Date as_of, std::vector<std::string>& warnings) {
  const Date day = std::min(as_of, election.definition.date);
  if (!election.parameters.empty()) {
    Parameters own = parse_parameters_file(election.parameters, "parameters.json");
    if (own.fitted_through.value_or(Date{}) < day) return own;
    warnings.push_back(concat("The parameters were fitted on elections up to ",
                              own.fitted_through->format_long(), ", so a forecast as of ",
                              as_of.format_long(), " uses the defaults instead."));
  }
  Parameters defaults = select_default_parameters(day);
  defaults.flows = estimate_fallback_flows(election.definition, defaults.flows);
  return defaults;
}

std::vector<std::string> list_polling_misses(const Election& election) {
  std::vector<std::string> names;
  if (election.parameters.empty()) return names;
  for (const auto& [name, miss] : parse_parameters_file(election.parameters, "parameters.json").misses)
    names.push_back(name);
  return names;
}

std::string_view get_component_name(Component component) {
  std::string_view names = enum_names(component);
  for (int skipped = 0; skipped < static_cast<int>(component); ++skipped) json::pop_name(names);
  return json::pop_name(names);
}

Component find_component(const std::string& name) {
  for (std::size_t i = 0; i < kComponentCount; ++i) {
    if (get_component_name(static_cast<Component>(i)) == name) return static_cast<Component>(i);
  }
  throw_input_error("The model has no part called \"", name, "\". Its parts are ", enum_names(Component{}),
                    ".");
}

}  // namespace hustings
