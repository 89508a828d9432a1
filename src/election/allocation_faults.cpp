#include "election/allocation_faults.hpp"

#include "base/text.hpp"

namespace hustings {

std::optional<std::string> find_threshold_fault(const std::string& field, double threshold) {
  if (threshold >= 0 && threshold < 1) return std::nullopt;
  return concat(field, " is ", format_fixed(threshold, 2),
                "; expected a fraction from 0 to below 1, such as 0.05");
}

std::optional<std::string> find_allocation_fault(const ListAllocation& rules) {
  constexpr double kMinFirstDivisor = 0.001;
  if (auto fault = find_threshold_fault("national_threshold", rules.national_threshold)) return fault;
  if (auto fault = find_threshold_fault("district_threshold", rules.district_threshold)) return fault;
  if (auto fault = find_threshold_fault("levelling_threshold", rules.levelling_threshold)) return fault;
  const ApportionmentRule& rule = rules.rule;
  const int second_divisor = 1 + rule.get_divisor_step();
  if (!rule.has_divisors() && rule.first_divisor != 1)
    return "first_divisor applies only to the methods dhondt and sainte_lague";
  if (!(rule.first_divisor >= kMinFirstDivisor && rule.first_divisor <= second_divisor - kMinFirstDivisor)) {
    return concat("first_divisor is ", format_fixed(rule.first_divisor, 3),
                  "; expected a value above 0 and below the second divisor, ", second_divisor);
  }
  if (!rules.compensation) return std::nullopt;
  const bool is_regional = rules.compensation == Compensation::regional;
  if (!is_regional && rules.district_threshold > 0)
    return "district_threshold applies only to party lists and regional compensation";
  if ((is_regional || rules.compensation == Compensation::enlarged) && !rule.has_divisors())
    return "method must be dhondt or sainte_lague under regional or enlarged compensation";
  return std::nullopt;
}

std::optional<std::string> find_list_size_fault(const std::string& name, std::size_t area_count,
                                                std::size_t party_count) {
  // A block of simulations takes 2 KB for each area and party.
  constexpr std::size_t kMaxAreaPartyCount = 32'768;
  if (area_count * party_count <= kMaxAreaPartyCount) return std::nullopt;
  return concat(name, " has ", area_count, " areas with lists and ", party_count,
                " parties; to be forecast, their product must be at most ",
                format_integer(kMaxAreaPartyCount), '.');
}

}  // namespace hustings
