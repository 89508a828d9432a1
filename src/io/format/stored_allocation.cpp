#include "io/format/stored_allocation.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace hustings {
namespace {

// Each array is indexed by the stored enumerator.
constexpr std::array kStoredMethods = {ApportionmentMethod::dhondt, ApportionmentMethod::sainte_lague,
                                       ApportionmentMethod::hare, ApportionmentMethod::droop};
constexpr std::array kStoredCompensations = {Compensation::regional, Compensation::overhang,
                                             Compensation::capped, Compensation::enlarged};

std::optional<int> omit_zero_count(int count) { return count == 0 ? std::nullopt : std::optional(count); }

}  // namespace

void convert_value(const ListAllocation& from, StoredAllocation& to) {
  to = {.method = static_cast<StoredMethod>(std::ranges::find(kStoredMethods, from.rule.method) -
                                            kStoredMethods.begin()),
        .first_divisor = from.rule.first_divisor,
        .national_threshold = from.national_threshold,
        .district_threshold = from.district_threshold,
        .levelling_seats = from.levelling_seats,
        .levelling_threshold = from.levelling_threshold,
        .seats = omit_zero_count(from.chamber_seats),
        .exempting_wins = omit_zero_count(from.exempting_wins),
        .unlevelled_overhang = omit_zero_count(from.unlevelled_overhang)};
  if (from.compensation) {
    to.compensation = static_cast<StoredCompensation>(
        std::ranges::find(kStoredCompensations, *from.compensation) - kStoredCompensations.begin());
  }
}

void convert_value(const StoredAllocation& from, ListAllocation& to) {
  if (!from.method)
    throw_input_error("\"allocation\" needs a \"method\": one of ", enum_names(StoredMethod{}), '.');
  to = {.rule = {kStoredMethods[static_cast<std::size_t>(*from.method)], from.first_divisor},
        .national_threshold = from.national_threshold,
        .district_threshold = from.district_threshold,
        .levelling_seats = from.levelling_seats,
        .levelling_threshold = from.levelling_threshold,
        .chamber_seats = from.seats.value_or(0),
        .exempting_wins = from.exempting_wins.value_or(0),
        .unlevelled_overhang = from.unlevelled_overhang.value_or(0)};
  if (from.compensation) to.compensation = kStoredCompensations[static_cast<std::size_t>(*from.compensation)];
}

}  // namespace hustings
