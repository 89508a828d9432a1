#include "io/import/list_validation.hpp"

#include "base/error.hpp"
#include "election/allocation_faults.hpp"

namespace hustings {
namespace {

class ListValidator {
 public:
  ListValidator(const ElectionDefinition& definition, const std::string& file)
      : definition_(definition), lists_(*definition.system.lists), file_(file) {}

  void check_ranges() const {
    if (const auto fault = find_allocation_fault(lists_)) throw_error(*fault);
    for (const Party& party : definition_.parties) {
      if (const auto fault =
              find_threshold_fault("party_thresholds." + party.id, party.threshold.value_or(0)))
        throw_error(*fault);
    }
    check_count("levelling_seats", lists_.levelling_seats);
    check_count("seats", lists_.chamber_seats);
    check_count("exempting_wins", lists_.exempting_wins);
    check_count("unlevelled_overhang", lists_.unlevelled_overhang);
  }

  void check_party_list() const {
    if (lists_.compensation || lists_.exempting_wins > 0 || lists_.unlevelled_overhang > 0) {
      throw_error(
          "compensation, exempting_wins and unlevelled_overhang apply only to \"counting\": "
          "\"mixed_member\"");
    }
    if (definition_.districts.empty()) return;
    if (lists_.chamber_seats > 0 && lists_.chamber_seats != definition_.get_seat_count())
      throw_error("seats is ", lists_.chamber_seats,
                  ", but the districts' weights and levelling_seats add up to ",
                  definition_.get_seat_count());
    check_count("the number of seats, with levelling_seats,", definition_.get_seat_count());
  }

  void check_mixed_member() const {
    if (!lists_.compensation)
      throw_error("compensation is missing; expected regional, overhang, capped or enlarged");
    const bool is_regional = lists_.compensation == Compensation::regional;
    const bool is_enlarged = lists_.compensation == Compensation::enlarged;
    if (lists_.levelling_seats > 0)
      throw_error("levelling_seats applies only to \"counting\": \"party_list\"");
    const auto district_count = std::ssize(definition_.districts);
    if (!is_regional && lists_.chamber_seats < district_count)
      throw_error("seats is ", lists_.chamber_seats, "; expected at least the number of districts, ",
                  district_count);
    for (const District& district : definition_.districts) {
      if (district.seat_count != 1)
        throw_input_error(file_, ": the weight of ", district.name, " is ", district.seat_count,
                          "; expected 1 in a mixed-member system.");
    }
    int seat_count = definition_.get_district_seat_count();
    for (const Region& region : definition_.regions) {
      if (is_regional && !(region.list_seats >= 0 && region.list_seats <= kMaxSeatCount))
        throw_input_error(file_, ": the region ", region.name, " needs list_seats, from 0 to ", kMaxSeatCount,
                          ". If every region has the same number, give the chamber's size as the "
                          "allocation's seats instead.");
      if (is_enlarged && !(region.population >= 1 && region.population <= 1e10))
        throw_input_error(file_, ": the region ", region.name,
                          " needs a population, from 1 to 10,000,000,000.");
      seat_count += is_regional ? *region.list_seats : 0;
    }
    if (is_regional && lists_.chamber_seats > 0 && lists_.chamber_seats != seat_count)
      throw_error("seats is ", lists_.chamber_seats, ", but the districts and list_seats add up to ",
                  seat_count);
    if (is_regional) check_count("seats", seat_count);
  }

 private:
  template <class... Parts>
  [[noreturn]] void throw_error(const Parts&... parts) const {
    throw_input_error(file_, ": in allocation, ", parts..., '.');
  }
  void check_count(std::string_view name, int value) const {
    if (value < 0 || value > kMaxSeatCount)
      throw_error(name, " is ", value, "; expected a value from 0 to ", format_integer(kMaxSeatCount));
  }

  const ElectionDefinition& definition_;
  const ListAllocation& lists_;
  const std::string& file_;
};

}  // namespace

void validate_list_allocation(const ElectionDefinition& definition, const std::string& file) {
  if (!definition.system.lists) return;
  const ListValidator validator(definition, file);
  validator.check_ranges();
  if (definition.system.is_mixed_member())
    validator.check_mixed_member();
  else
    validator.check_party_list();
}

}  // namespace hustings
