#pragma once

#include <map>
#include <memory>

#include "base/words.hpp"
#include "election/electoral_system.hpp"
#include "election/external_forecast.hpp"
#include "election/history.hpp"
#include "election/member_change.hpp"
#include "election/result.hpp"

namespace hustings {

inline constexpr std::size_t kMaxDistricts = 10'000;
inline constexpr std::size_t kMaxParties = 64;
inline constexpr std::size_t kMaxRegions = 256;
inline constexpr std::size_t kMaxPolls = 200'000;
inline constexpr int kMaxSeatCount = 30'000;

/// What is fixed before the campaign: the rules, the candidates and the earlier results.
struct ElectionDefinition {
  std::string id;
  std::string name;
  std::string family;  ///< parameters are fitted on the elections of one family
  Date date;
  bool date_assumed = false;
  std::optional<Date> called;  ///< when the campaign began
  ElectoralSystem system;
  std::string unit = "seat";  ///< what a winner collects, such as "electoral vote"
  std::vector<Party> parties;
  std::vector<Bloc> blocs;
  Government government;
  std::vector<Region> regions;  ///< at least one
  std::vector<std::string> traits;
  std::vector<District> districts;
  std::vector<ElectionResult> earlier_results;  ///< at least one, the latest first
  std::vector<PastElection> history;            ///< the oldest first
  std::string deadlock_rule;  ///< a sentence that says who decides if no side has a majority; may be empty
  std::string locale;         ///< the BCP 47 tag of its readers' language; empty for English
  std::map<std::string, WordTable> words;  ///< by language
  std::vector<Bloc> coalitions;  ///< the combinations that might govern; unlike blocs, they may overlap
  bool operator==(const ElectionDefinition&) const = default;

  /// The seats of all districts together.
  [[nodiscard]] int get_district_seat_count() const;
  /// The chamber's nominal size: with list and levelling seats, and without overhang.
  [[nodiscard]] int get_seat_count() const;
  /// The smallest number of seats that is more than half of all seats.
  [[nodiscard]] int get_majority() const { return compute_majority(get_seat_count()); }
  /// The party under which national polls count this one; usually itself.
  [[nodiscard]] PartyIndex get_polling_group(PartyIndex party) const;
  /// get_polling_group of each party.
  [[nodiscard]] std::vector<PartyIndex> list_polling_groups() const;
  [[nodiscard]] std::optional<std::size_t> find_bloc_index(PartyIndex party) const;
  /// Whether `party` is in one of the first two blocs, between which the two-party vote is counted.
  [[nodiscard]] bool is_in_two_party_bloc(PartyIndex party) const;
  /// Whether `poll` names no area, or lists every region, or lists exactly the polled regions.
  [[nodiscard]] bool is_national_poll(const Poll& poll) const;
  /// By district: whether it is another's parent, so that a national total would count its votes twice.
  [[nodiscard]] std::vector<bool> find_parent_districts() const;
  /// By district: the multiplier of its votes in a national total. A parent's is 0. If `result` is in shares,
  /// which give no sizes, seats stand in for them.
  [[nodiscard]] std::vector<double> list_vote_weights(const ElectionResult& result) const;
  /// Each party's share of the votes cast in the polled regions.
  [[nodiscard]] std::vector<double> compute_national_shares(const ElectionResult& result) const;
  /// The first bloc's two-party share, if every district reports one, since a subset is a biased sample.
  [[nodiscard]] static std::optional<double> compute_national_two_party(const ElectionResult& result);
};

/// An election as it could be known on one day. This is all that a forecast receives: it cannot reach
/// the result or anything dated later. It refers to its Election, which must outlive it.
struct ElectionSnapshot {
  const ElectionDefinition& definition;
  Date as_of;
  Date election_day;
  std::vector<const Poll*> polls;  ///< by end date
  std::vector<const ByElection*> byelections;
  std::vector<const ExternalForecast*> external_forecasts;
  std::vector<const MemberChange*> changes;
  std::shared_ptr<const ElectionDefinition> amended_definition;  ///< owns `definition` if `changes` amend it
  std::vector<const VoterTransition*> transitions;
};

struct Election {
  ElectionDefinition definition;
  std::vector<Poll> polls;  ///< by end date
  std::vector<ByElection> byelections;
  std::vector<ExternalForecast> external_forecasts;
  std::vector<Odds> odds;
  std::optional<ElectionResult> result;
  std::vector<Outline> outlines;
  std::vector<Source> sources;
  std::vector<std::string> notes;            ///< assumptions, and rows that were left out or corrected
  std::string parameters;                    ///< the text of a parameters file; empty for the defaults
  std::map<std::string, std::string> areas;  ///< what a poll table's words for its area mean
  bool listed = true;                        ///< otherwise it serves only to fit parameters
  bool lean = false;                         ///< holds only what a first forecast needs
  std::vector<MemberChange> changes;         ///< by date
  std::vector<VoterTransition> transitions;
  /// Empty, or the outlines' origin in longitude and latitude and then their units per degree of each.
  std::vector<double> outline_projection;
  bool operator==(const Election&) const = default;

  [[nodiscard]] ElectionSnapshot get_snapshot(Date day) const;
};

}  // namespace hustings
