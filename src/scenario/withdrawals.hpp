#pragma once

#include "districts/district_model.hpp"

namespace hustings {

/// The fraction of a withdrawn party's voters who abstain unless a split is given. It is an assumption.
inline constexpr double kWithdrawalAbstention = 0.25;

/// Where a withdrawn party's votes went, summed over districts.
struct TransferredVotes {
  double withdrawn = 0;
  std::vector<double> received;  ///< by party; the remainder abstained
};

/// Removes a party's candidates from a district, and adds what becomes of their votes to `transferred`.
///
/// `split` is empty, or by party: the fraction that each receives. The remainder abstains, as does the
/// fraction of a party that does not stand. By default, votes divide by the other candidates' shares times
/// their parties' affinities. Returns false if `party` does not stand there. Throws an InputError if no
/// candidate would remain.
bool withdraw_party(DistrictModel& model, DistrictIndex district, PartyIndex party,
                    std::span<const double> split, TransferredVotes& transferred);

}  // namespace hustings
