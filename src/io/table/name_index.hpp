#pragma once

// Seats, parties and regions as people write them: by id, name or alias, whatever the case, accents,
// punctuation or word order. What matches nothing is rejected, with a suggestion where one is near.

#include "election/election.hpp"
#include "io/table/label_matcher.hpp"

namespace hustings {

/// "The Greens" and "Green Party" are both "green".
std::string normalise_party_label(std::string_view label);
/// Whether `label` is the one that a reading option calls `option_key`. "Red+" stands for more than "Red".
bool matches_option_key(std::string_view label, std::string_view option_key);
/// Whether `letters` are the first letter of `name`, and any of its others in order. Both are already folded.
bool is_contraction_of(std::string_view letters, std::string_view name);
/// Whether `text` has `phrase` as whole words. Both are folded.
bool contains_phrase(std::string_view text, std::string_view phrase);

/// Whether NameIndex::find_abbreviated_party matches `label` to a sole party called `name`.
bool is_abbreviation_of(std::string_view label, std::string_view name);

DistrictIndex find_district(const ElectionDefinition& contest, std::string_view label);
PartyIndex find_party(const ElectionDefinition& contest, std::string_view label);
RegionIndex find_region(const ElectionDefinition& contest, std::string_view label);

/// The kind that a label such as "Others" or "Ind" implies.
PartyKind infer_party_kind(std::string_view label);

/// A contest's names, indexed for reading whole tables. The contest may grow, if this is told of it.
class NameIndex {
 public:
  explicit NameIndex(const ElectionDefinition& known);

  void index_party(PartyIndex party);
  /// Usually one. A bloc's name, or a label such as "Red/Green", gives each party that it may mean.
  [[nodiscard]] std::vector<PartyIndex> find_parties(std::string_view label, bool drop_brackets = true) const;
  /// The parties of a label such as "Blue-Teal" or "Blue and Teal", if it has several and nothing else.
  [[nodiscard]] std::vector<PartyIndex> find_joined_parties(std::string_view label) const;
  /// The only party that a short label could abbreviate, by its first letters or its initials.
  [[nodiscard]] std::optional<PartyIndex> find_abbreviated_party(std::string_view label) const;
  /// The one that stands in the seat, or else the first.
  [[nodiscard]] PartyIndex select_standing_party(const std::vector<PartyIndex>& choice,
                                                 DistrictIndex seat) const;
  [[nodiscard]] std::optional<PartyIndex> find_party_of_kind(PartyKind kind) const;

  const ElectionDefinition& contest;
  LabelMatcher districts;
  LabelMatcher parties;
  LabelMatcher regions;
  bool matches_abbreviations = true;  ///< if not, find_abbreviated_party finds none

 private:
  LabelMatcher blocs_;
};

/// find_district and find_party for many labels: it indexes the names at most once.
class LabelResolver {
 public:
  explicit LabelResolver(const ElectionDefinition& definition) : definition_(definition) {}

  DistrictIndex find_district(std::string_view label);
  PartyIndex find_party(std::string_view label);

 private:
  const NameIndex& get_names();

  const ElectionDefinition& definition_;
  std::optional<NameIndex> names_;
  DistrictIndex last_district_;
};

}  // namespace hustings
