#include "io/import/ballot_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/poll_merging.hpp"
#include "io/table/column_roles.hpp"

namespace hustings {
namespace {

/// By party: its shares of the district and list ballots at the last election, in the area of `poll`. A party
/// that `poll` does not name counts within its polling group.
std::pair<std::vector<double>, std::vector<double>> compute_ballot_shares(
    const ElectionDefinition& definition, const Poll& poll) {
  const ElectionResult& last = definition.earlier_results.front();
  const auto add_votes = [&](RegionIndex region, const std::vector<CandidateVotes>& votes,
                             DistrictResult& total) {
    if (!poll.regions.empty() && !std::ranges::contains(poll.regions, region)) return;
    for (const CandidateVotes& entry : votes) {
      const bool is_named = entry.party < poll.shares.size() && poll.shares[entry.party];
      total.votes.push_back(
          {is_named ? entry.party : definition.get_polling_group(entry.party), entry.votes});
    }
  };
  DistrictResult district_total;
  DistrictResult list_total;
  for (DistrictIndex district; district < definition.districts.size(); ++district)
    add_votes(definition.districts[district].region, last.districts[district].votes, district_total);
  for (RegionIndex region; region < last.list_votes.size(); ++region)
    add_votes(region, last.list_votes[region], list_total);
  return {district_total.compute_party_shares(definition.parties.size()),
          list_total.compute_party_shares(definition.parties.size())};
}

void convert_poll_shares(const ElectionDefinition& definition, Poll& poll) {
  const auto [district_shares, list_shares] = compute_ballot_shares(definition, poll);
  double published_total = 0;
  double converted_total = 0;
  double expected_gap = 0;
  for (std::size_t party = 0; party < poll.shares.size(); ++party) {
    std::optional<double>& share = poll.shares[party];
    if (!share) continue;
    published_total += *share;
    expected_gap += list_shares[party] - district_shares[party];
    const double root = std::sqrt(*share) + std::sqrt(list_shares[party]) - std::sqrt(district_shares[party]);
    // The gap in roots of a party that had few candidates would multiply any rise.
    const double max_gain = 2 * std::abs(list_shares[party] - district_shares[party]);
    share = root > 0 ? std::min(root * root, *share + max_gain) : 0;
    converted_total += *share;
  }
  // The parties that the poll omits keep their own gap.
  const double total =
      std::clamp(published_total + expected_gap, published_total / 2, std::max(1.0, published_total));
  for (std::optional<double>& share : poll.shares) {
    if (share && converted_total > 0) share = std::min(1.0, *share * total / converted_total);
  }
}

bool names_district_ballot(std::string_view text) {
  const std::string title = fold_text(separate_heading_words(text));
  return contains_any_word("constituency electorate district candidate fptp erststimme erststimmen", title) &&
         !contains_any_word("list regional party zweitstimme zweitstimmen", title);
}

}  // namespace

bool has_district_ballot_polls(const TableEntry& entry, const UserFile& file,
                               const ElectionDefinition& definition) {
  if (entry.ballot && entry.ballot != "list" && entry.ballot != "district")
    throw_input_error("The \"ballot\" of ", entry.file, " is \"", *entry.ballot,
                      "\"; expected \"list\" or \"district\".");
  if (entry.ballot) return entry.ballot == "district";
  std::string title = get_file_stem(file.name);
  for (const auto& [heading, value] : file.read.where) title += ' ' + value;
  return definition.system.is_mixed_member() && names_district_ballot(title);
}

bool BallotConverter::convert_polls(const ElectionDefinition& definition, const UserFile& file,
                                    std::span<Poll> polls) {
  const std::size_t previous_count = converted_shares_.size();
  for (Poll& poll : polls) {
    if (poll.district) continue;
    if (definition.earlier_results.front().list_votes.empty())
      throw_input_error(
          file.name,
          " has polls of the district ballot, which need both ballots of the last election in a "
          "mixed-member system.");
    convert_poll_shares(definition, poll);
    converted_shares_.emplace(make_survey_key(poll), poll.shares);
  }
  return converted_shares_.size() > previous_count;
}

void BallotConverter::remove_redundant_polls(std::vector<Poll>& polls) const {
  if (converted_shares_.empty()) return;
  const auto is_converted = [&](const Poll& poll) {
    const auto [first, last] = converted_shares_.equal_range(make_survey_key(poll));
    return std::any_of(first, last, [&](const auto& entry) { return entry.second == poll.shares; });
  };
  std::set<std::string> list_surveys;
  for (const Poll& poll : polls) {
    if (!is_converted(poll)) list_surveys.insert(make_survey_key(poll));
  }
  std::erase_if(polls, [&](const Poll& poll) {
    return is_converted(poll) && list_surveys.contains(make_survey_key(poll));
  });
}

}  // namespace hustings
