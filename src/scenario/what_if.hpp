#pragma once

// A reader's changes to a finished model. The random draws stay the same, so the forecast changes smoothly
// with each of them.

#include "districts/district_model.hpp"

namespace hustings {

struct VoteSetting {
  PartyIndex party;
  std::optional<RegionIndex> region;
  double share = 0;
};

/// The shares, by group, with the national or one region's settings made and the others in proportion.
/// Throws an InputError for settings that add to more than 1.
Shares apply_vote_settings(Shares shares, std::span<const VoteSetting> settings,
                           std::optional<RegionIndex> region);

/// Swings to a national vote, by group, and then to the regional settings. If `exact`, what is set has no
/// error left.
void set_votes(DistrictModel& model, const Shares& national, std::span<const VoteSetting> settings,
               bool exact);

const DistrictList& get_setting_districts(const CandidateTable& table, const VoteSetting& setting);

/// Rakes each region with a setting, and then the rest of the nation, until the settings hold or come as near
/// as they can. The `excluded` districts keep their shares.
void restore_vote_settings(DistrictModel& model, std::span<const VoteSetting> settings,
                           const DistrictList& excluded);

/// Multiplies the tactical voting that the model expects.
void set_tactics(DistrictModel& model, double strength);

/// Sets the part of a party's preferences that reach the first bloc.
void set_flow(DistrictModel& model, PartyIndex party, double to_first);

/// Adds to a party's expected share in a seat, at the others' expense. Throws an InputError if it does not
/// stand.
void adjust_share(DistrictModel& model, DistrictIndex district, PartyIndex party, double change);

/// Throws an InputError for a party that does not stand, or a district already given to another.
void add_pin(DistrictModel& model, DistrictIndex district, PartyIndex party);

}  // namespace hustings
