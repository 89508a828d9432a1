#include "io/import/candidate_identity.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_folding.hpp"

namespace hustings {
namespace {

/// Whether each word of the folded `name` is in `other`, or is the initial of one that is. One must be whole.
bool is_short_form(const std::string& name, const std::string& other) {
  const std::vector<std::string_view> words = split_text(name, ' ');
  const auto is_present = [&](std::string_view word) {
    return word.size() == 1 ? concat(' ', other).contains(concat(' ', word)) : contains_word(other, word);
  };
  return std::ranges::any_of(words, [](std::string_view word) { return word.size() > 1; }) &&
         std::ranges::all_of(words, is_present);
}

template <class Predicate>
Candidate* find_only_candidate(District& district, const Predicate& is_match) {
  return std::ranges::count_if(district.candidates, is_match) == 1
             ? &*std::ranges::find_if(district.candidates, is_match)
             : nullptr;
}

/// Gives `known`'s record to the only candidate who could be that person: one with the same full name, or
/// else one of that party who is not known to have another.
void apply_known_record(District& district, const Candidate& known) {
  Candidate* candidate = find_only_candidate(
      district, [&](const Candidate& it) { return is_same_full_name(known.name, it.name); });
  if (candidate == nullptr) {
    candidate = find_only_candidate(district, [&](const Candidate& it) {
      return it.party == known.party &&
             (it.name.empty() || known.name.empty() || are_compatible_names(it.name, known.name));
    });
  }
  if (candidate == nullptr) return;
  Candidate record = known;
  if (!candidate->name.empty()) record.name = candidate->name;
  if (candidate->party != known.party) {
    if (!known.incumbent) return;
    const PartyIndex elected_for = known.defected_from.value_or(known.party);
    record.party = candidate->party;
    record.leader = false;
    record.defected_from = elected_for == record.party ? std::nullopt : std::optional(elected_for);
  }
  *candidate = std::move(record);
}

}  // namespace

bool is_same_full_name(std::string_view first, std::string_view second) {
  const std::string first_words = fold_text(first);
  const std::string second_words = fold_text(second);
  return first_words.contains(' ') &&
         std::ranges::is_permutation(split_text(first_words, ' '), split_text(second_words, ' '));
}

bool are_compatible_names(std::string_view first, std::string_view second) {
  const std::string first_words = fold_text(first);
  const std::string second_words = fold_text(second);
  return (!first_words.empty() && first_words == second_words) || is_short_form(first_words, second_words) ||
         is_short_form(second_words, first_words);
}

void match_earlier_name(const Candidate& candidate, DistrictResult& result) {
  if (std::ranges::contains(result.votes, candidate.name, &CandidateVotes::name)) return;
  const auto is_match = [&](const CandidateVotes& it) {
    return it.party == candidate.party && are_compatible_names(it.name, candidate.name);
  };
  if (std::ranges::count_if(result.votes, is_match) == 1)
    std::ranges::find_if(result.votes, is_match)->name = candidate.name;
}

void infer_incumbents(District& district, std::span<const Candidate> replaced, const DistrictResult& last) {
  for (const Candidate& known : replaced) {
    if (known.incumbent || known.leader) apply_known_record(district, known);
  }
  if (!replaced.empty() || !last.winner || district.retiring) return;
  const CandidateVotes* winner = last.find_strongest_candidate(*last.winner);
  apply_known_record(
      district, {.party = *last.winner, .name = winner != nullptr ? winner->name : "", .incumbent = true});
}

}  // namespace hustings
