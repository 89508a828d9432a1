#pragma once

// Recognises a listed candidate in an earlier result or list, by party and name.

#include "election/result.hpp"

namespace hustings {

/// Whether both are one name of two or more words, in any order, which identifies a person whatever their
/// party.
bool is_same_full_name(std::string_view first, std::string_view second);

/// Whether one name has all the words of the other, as "Ann Tarn" has of "TARN", "A. Tarn" or "Tarn, Ann".
bool are_compatible_names(std::string_view first, std::string_view second);

/// Gives `candidate`'s spelling to the only one of their party in `result` with a compatible name.
void match_earlier_name(const Candidate& candidate, DistrictResult& result);

/// Keeps what was known of the `replaced` candidates, or else takes the winner of `last` to be the sitting
/// member. A member who is listed for another party has defected.
void infer_incumbents(District& district, std::span<const Candidate> replaced, const DistrictResult& last);

}  // namespace hustings
