// How a ResultReader resolves each district's winner, once all its tables are read.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/result_tables.hpp"
#include "io/import/two_party_columns.hpp"
#include "io/import/unlisted_votes.hpp"
#include "io/table/edit_distance.hpp"

namespace hustings {
namespace {

/// Whether a winner's label looks like a slip for `name`, or a longer or shorter form of it.
bool resembles_party_name(std::string_view label, std::string_view name) {
  const std::string key = make_match_key(label);
  const std::string name_key = make_match_key(name);
  if (std::min(key.size(), name_key.size()) < 3 || is_digit(key.back())) return false;
  if (key.starts_with(name_key) || name_key.starts_with(key)) return true;
  // Three initials that differ in one are usually another party's.
  if (key.size() == 3 && name_key.size() == 3) return std::ranges::is_permutation(key, name_key);
  return compute_edit_distance(key, name_key) <= 1;
}

}  // namespace

/// Under the block vote a district is won by the party with the highest vote, even if its members were split.
void ResultReader::resolve_slates(Diagnostics& diagnostics) {
  slate_kind_ = classify_slates(definition_, results_);
  for (DistrictIndex district; district < results_.size(); ++district) {
    DistrictState& state = states_[district];
    // The first few declarations are too little evidence by themselves.
    if (slate_kind_ == SlateKind::block_vote &&
        (purpose_ != Purpose::declared || definition_.districts[district].seat_count > 1)) {
      state.member_count = std::max(state.member_count, keep_highest_votes(definition_, results_[district]));
      if (state.split_error) results_[district].winner.reset();
    } else if (state.split_error && purpose_ != Purpose::declared) {
      diagnostics.add_diagnostic(*state.split_error);
    }
  }
}

void ResultReader::add_omitted_parties(Diagnostics& diagnostics) {
  constexpr double kMinUnlistedRatio = 0.03;  // to the listed votes, in some district
  bool has_omission = false;
  for (DistrictIndex district; district < results_.size(); ++district)
    has_omission = has_omission || states_[district].unlisted_votes >
                                       kMinUnlistedRatio * results_[district].compute_total_votes();
  std::vector<std::string> doubtful_names;
  for (DistrictIndex district; district < results_.size() && has_omission; ++district) {
    DistrictResult& result = results_[district];
    const double unlisted_votes = states_[district].unlisted_votes;
    if (result.votes.empty()) continue;
    if (!result.winner && unlisted_votes > std::ranges::max(result.votes, {}, &CandidateVotes::votes).votes)
      doubtful_names.push_back(definition_.districts[district].name);
    add_unlisted_votes(definition_, unlisted_votes, result.votes);
  }
  if (!doubtful_names.empty())
    diagnostics.add_warning(
        files_.front().name,
        concat("the votes that it does not list exceed every party's in ",
               format_truncated_list(doubtful_names),
               ". They count among the others. A \"winner\" column would settle who won."));
}

void ResultReader::resolve_winner(DistrictIndex district, const PooledVotes& pooled_votes,
                                  Diagnostics& diagnostics) {
  DistrictResult& result = results_[district];
  DistrictState& state = states_[district];
  if (!result.winner && purpose_ != Purpose::declared &&
      (!state.is_undecided || purpose_ == Purpose::earlier)) {
    const VoteLeader leader = find_vote_leader(definition_, result);
    if (!leader.is_tied || purpose_ == Purpose::earlier || definition_.system.lists) {
      result.winner = leader.party && result.final_pair.empty() && state.unmatched_label.empty()
                          ? pooled_votes.find_strongest_party(result, *leader.party)
                          : leader.party;
      if (result.winner != leader.party) state.passed_over_leader = leader.party;
    } else {
      diagnostics.add_diagnostic(
          {.file = files_[state.file_index].name,
           .row = state.row_number,
           .message = concat(definition_.districts[district].name,
                             " is tied, so it has no result. A \"winner\" column would settle it."),
           .is_error = false});
    }
  }
  const Party* winner = result.winner ? &definition_.parties[*result.winner] : nullptr;
  if (winner != nullptr ? winner->kind != PartyKind::other : purpose_ != Purpose::declared)
    state.unmatched_label.clear();
  if (winner != nullptr && winner->id == kUnforecastPartyId && purpose_ == Purpose::scored &&
      state.unmatched_label.empty())
    state.unmatched_label = "Others";
}

void ResultReader::report_passed_over_leaders(Diagnostics& diagnostics) const {
  std::vector<std::string> names;
  const DistrictState* first = nullptr;
  for (DistrictIndex district; district < results_.size(); ++district) {
    if (!states_[district].passed_over_leader) continue;
    names.push_back(definition_.districts[district].name);
    if (first == nullptr) first = &states_[district];
  }
  if (first == nullptr) return;
  diagnostics.add_warning(
      files_[first->file_index].name,
      concat(
          quote_text(definition_.parties[*first->passed_over_leader].name), " has the most votes in ",
          format_truncated_list(names),
          ", but is taken to be several candidates, none of whom won. A \"winner\" column would settle it."));
}

void ResultReader::report_outpolled_winners(Diagnostics& diagnostics) const {
  std::vector<std::string> names;
  for (DistrictIndex district; district < results_.size(); ++district) {
    const DistrictResult& result = results_[district];
    const CandidateVotes* winner = result.winner ? result.find_strongest_candidate(*result.winner) : nullptr;
    const auto is_ahead = [&](const CandidateVotes& it) {
      return it.votes > winner->votes && definition_.parties[it.party].kind == PartyKind::party;
    };
    if (winner != nullptr && result.final_pair.empty() && std::ranges::any_of(result.votes, is_ahead))
      names.push_back(definition_.districts[district].name);
  }
  if (!names.empty())
    diagnostics.add_warning(
        files_.front().name,
        concat("its winner has fewer votes than another party in ", format_truncated_list(names),
               ". The winner is kept. Check that its column is this election's, and that the "
               "counting is by plurality."));
}

void ResultReader::report_unmatched_winners(Diagnostics& diagnostics) {
  constexpr std::size_t kMinSuspectWinCount = 3;
  std::map<std::string_view, std::vector<DistrictIndex>> wins;
  std::vector<bool> is_present(definition_.parties.size());
  for (DistrictIndex district; district < results_.size(); ++district) {
    if (!states_[district].unmatched_label.empty())
      wins[states_[district].unmatched_label].push_back(district);
    if (results_[district].winner) is_present[*results_[district].winner] = true;
    for (const CandidateVotes& entry : results_[district].votes) is_present[entry.party] = true;
  }
  for (const auto& [label, districts] : wins) {
    const Party& other = *std::ranges::find(definition_.parties, PartyKind::other, &Party::kind);
    const bool is_frequent = districts.size() >= kMinSuspectWinCount &&
                             5 * districts.size() > results_.size() &&
                             infer_party_kind(label) == PartyKind::party;
    const Party* suspect = nullptr;
    for (PartyIndex party; party < definition_.parties.size(); ++party) {
      const Party& it = definition_.parties[party];
      if (it.kind != PartyKind::party ||
          std::ranges::contains(results_[districts.front()].votes, party, &CandidateVotes::party))
        continue;
      if (resembles_party_name(label, it.name) || (suspect == nullptr && is_frequent && !is_present[party]))
        suspect = &it;
    }
    const bool is_error = purpose_ != Purpose::scored || suspect != nullptr;
    std::vector<std::string> names;
    for (const DistrictIndex district : districts) names.push_back(definition_.districts[district].name);
    // A live feed holds back each district by its own diagnostic.
    for (std::size_t i = 0; i < (purpose_ == Purpose::declared ? districts.size() : 1); ++i) {
      const DistrictState& state = states_[districts[i]];
      const UserFile& file = files_[state.file_index];
      const std::string subject =
          purpose_ == Purpose::declared
              ? names[i] + " is led"
              : concat(format_truncated_list(names), names.size() == 1 ? " was won" : " were won");
      const std::string consequence =
          suspect != nullptr               ? concat(". Did you mean ", quote_text(suspect->name), '?')
          : is_error                       ? "."
          : other.id == kUnforecastPartyId ? ", so it is scored as given no chance."
                                           : concat(", so it counts as ", other.name, '.');
      const Remedy remedy{"Say which party it is", ReadOption::parties, std::string(label),
                          suspect != nullptr ? suspect->id : "", is_error ? other.id : ""};
      diagnostics.add_diagnostic(
          {.file = file.name,
           .row = state.row_number,
           .message = concat(subject, " by ", quote_text(label), ", which is no party of the ",
                             purpose_ == Purpose::scored ? "forecast" : "election", consequence,
                             format_remedy(file, remedy)),
           .is_error = is_error,
           .option = "parties",
           .label = remedy.key,
           .suggestion = remedy.value});
    }
  }
}

std::vector<DistrictResult> ResultReader::finish_results(Diagnostics& diagnostics) {
  resolve_slates(diagnostics);
  if (may_have_reversed_shares_ && are_two_party_shares_reversed(definition_, results_)) {
    for (DistrictResult& result : results_)
      result.two_party = result.two_party.transform([](double share) { return 1 - share; });
    diagnostics.add_warning(files_.back().name,
                            concat("took the two-party shares to be ", definition_.blocs[1].name,
                                   "'s, as the first preferences imply."));
  }
  if (has_selected_parties_ && !definition_.system.lists && purpose_ != Purpose::declared)
    add_omitted_parties(diagnostics);
  const PooledVotes pooled_votes(definition_, results_);
  std::size_t unresolved_count = 0;
  for (DistrictIndex district; district < results_.size(); ++district) {
    DistrictResult& result = results_[district];
    const DistrictState& state = states_[district];
    if (state.row_number == 0) continue;
    if (result.final_pair.size() == 1) {
      diagnostics.add_diagnostic({.file = files_[state.file_index].name,
                                  .row = state.row_number,
                                  .message = concat(definition_.districts[district].name,
                                                    " has final votes for only one candidate.")});
    }
    if (definition_.system.has_two_party_preferred() && !result.two_party) {
      result.two_party =
          compute_two_party_share(definition_, result.final_pair.empty() ? result.votes : result.final_pair);
      const double total = result.compute_total_votes();
      const bool has_majority =
          std::ranges::any_of(result.votes, [&](const CandidateVotes& it) { return 2 * it.votes >= total; });
      if (!result.winner && !result.two_party && result.final_pair.empty() && !has_majority && total > 0 &&
          purpose_ != Purpose::declared)
        ++unresolved_count;
    }
    resolve_winner(district, pooled_votes, diagnostics);
    // A threshold is a share of all the valid votes.
    if (definition_.system.lists) add_unlisted_votes(definition_, state.unlisted_votes, result.votes);
  }
  report_passed_over_leaders(diagnostics);
  report_unmatched_winners(diagnostics);
  if (purpose_ == Purpose::own && std::holds_alternative<Plurality>(definition_.system.district_rule))
    report_outpolled_winners(diagnostics);
  if (unresolved_count > 0) {
    diagnostics.add_warning(
        files_.front().name,
        concat("names no winner, so the leader on first preferences is taken to have won ",
               format_count(unresolved_count, "seat"), '.'));
  }
  return std::move(results_);
}

}  // namespace hustings
