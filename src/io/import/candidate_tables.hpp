#pragma once

#include "io/import/party_rows.hpp"

namespace hustings {

/// Reads tables of candidates. One that has whole contests, and repeats a party already listed in a district,
/// replaces the candidates of every district that it names. Any other replaces or adds single candidates.
class CandidateReader {
 public:
  void read_sheet(Sheet& sheet, ElectionDefinition& definition);
  /// Finds the candidates in the earlier results, once those are read. Where they are imported or replace
  /// others, it also flags the sitting members if no column does, and reports absent contenders.
  void finish_candidates(ElectionDefinition& definition, bool is_import, Diagnostics& diagnostics) const;

 private:
  struct DistrictState {
    std::vector<Candidate> replaced;
    bool has_incumbent_flags = false;
  };
  /// A label that matched no party.
  struct UnknownLabel {
    UserFile file;  ///< without its text
    std::vector<DistrictIndex> districts;
  };

  /// `districts` are those where `party` was a contender and has no candidate.
  void report_absence(const ElectionDefinition& definition, PartyIndex party,
                      std::span<const DistrictIndex> districts, Diagnostics& diagnostics) const;

  std::map<DistrictIndex, DistrictState> states_;  ///< of the districts that the tables list
  std::map<std::string, UnknownLabel> unknown_labels_;
};

}  // namespace hustings
