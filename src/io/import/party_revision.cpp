#include "io/import/party_revision.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/new_parties.hpp"
#include "io/import/unknown_parties.hpp"
#include "io/import/unnamed_allies.hpp"

namespace hustings {
namespace {

constexpr double kMinNewPartyShare = 0.01;

/// The parties that each column or label of the table names.
std::vector<std::vector<PartyIndex>> list_named_parties(const Sheet& sheet) {
  std::vector<std::vector<PartyIndex>> groups;
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column))
    groups.push_back(sheet.columns[column].parties);
  for (const std::string_view label :
       sheet.sample_values(sheet.find_column(ColumnRole::party), 4 * kMaxParties)) {
    if (auto parties = sheet.find_known_party(label); parties && !parties->empty())
      groups.push_back(std::move(*parties));
  }
  return groups;
}

/// The names that the reading options give to a column or label of this table, and that match no party.
std::vector<std::string> list_requested_parties(const Sheet& sheet) {
  std::vector<std::string> names;
  const auto add_name = [&](const std::string& name) {
    if (!name.empty() && name != "ignore" && sheet.names.find_parties(name).empty() &&
        !std::ranges::contains(names, name))
      names.push_back(name);
  };
  for (const auto& [heading, meaning] : sheet.file.read.columns) {
    if (!find_role(meaning) && !sheet.find_columns_by_heading(heading).empty()) add_name(meaning);
  }
  const std::vector<std::string_view> labels =
      sheet.sample_values(sheet.find_column(ColumnRole::party), 4 * kMaxParties);
  for (const auto& [label, meaning] : sheet.file.read.parties) {
    const auto is_label = [&](std::string_view other) { return matches_option_key(other, label); };
    const auto is_heading = [&](const SheetColumn& it) {
      return is_label(it.heading) || is_label(split_qualified_heading(it.heading).name);
    };
    if (std::ranges::any_of(labels, is_label) || std::ranges::any_of(sheet.columns, is_heading))
      add_name(meaning);
  }
  return names;
}

/// Whether `label` is `name` with its leading words as initials, as "NS Reform" is of "North Shire Reform
/// Party".
bool has_leading_initials(std::string_view label, std::string_view name) {
  const std::string folded_label = fold_text(label);
  const std::string folded_name = fold_text(name);
  const std::vector<std::string_view> parts = split_text(folded_label, ' ');
  const std::vector<std::string_view> words = split_text(folded_name, ' ');
  if (parts.size() != 2 || parts[0].size() >= words.size() || words[parts[0].size()] != parts[1])
    return false;
  return std::ranges::equal(parts[0], std::span(words).first(parts[0].size()), {}, {},
                            [](std::string_view word) { return word.front(); });
}

/// Whether `label` is `name` without a territory's initials, as "Reform" is of "Reform UK".
bool omits_initials(std::string_view label, std::string_view name) {
  const std::vector<std::string_view> words = split_text(name, ' ');
  if (words.size() < 2) return false;
  return std::ranges::any_of(std::array{words.front(), words.back()}, [&](std::string_view word) {
    if (word.size() > 3 || !std::ranges::all_of(word, [](char it) { return it >= 'A' && it <= 'Z'; }))
      return false;
    const std::string_view rest =
        word.data() == name.data() ? name.substr(word.size()) : name.substr(0, name.size() - word.size());
    return normalise_party_label(rest) == normalise_party_label(label);
  });
}

/// Whether `label` is a longer or shorter form of `name`. It may add a candidate, a country or a second
/// language.
bool is_name_variant(std::string_view label, std::string_view name) {
  constexpr std::size_t kMinPrefixLength = 5;
  const std::string key = make_match_key(label);
  return (key.size() >= kMinPrefixLength && !label.contains(' ') && !name.contains(' ') &&
          make_match_key(name).starts_with(key) && !is_digit(key.back())) ||
         (label.ends_with('+') && key + "plus" == make_match_key(name)) || omits_initials(label, name) ||
         has_leading_initials(label, name) || is_abbreviation_of(name, label) ||
         is_abbreviation_of(label, name) || contains_phrase(fold_text(label), fold_text(name));
}

class PartyReviser {
 public:
  PartyReviser(Sheet& sheet, const PartyRevisionContext& context, std::vector<Party>& parties,
               Diagnostics& notes)
      : sheet_(sheet),
        context_(context),
        parties_(parties),
        notes_(notes),
        has_polls_(sheet.kind == TableKind::polls) {}

  void revise_parties() {
    find_absent_parties();
    if (has_polls_ && context_.is_new_election) warn_of_merged_columns();
    if (context_.policy == NewPartyPolicy::add) {
      const std::vector<std::string> requested = list_requested_parties(sheet_);
      for (const std::string& name : requested) add_named_party(parties_, name);
      if (!requested.empty()) return;
    }
    std::vector<UnknownParty> unknown =
        has_polls_ ? list_unknown_polled_parties(sheet_) : list_unknown_contending_lists(sheet_);
    std::erase_if(unknown, [&](const UnknownParty& it) {
      return has_polls_ ? match_joint_poll_label(it.label) || match_name_variant(it.label)
                        : match_joint_list(it) || match_name_variant(it.label);
    });
    const auto is_major = [](const UnknownParty& it) { return it.mean_share >= kMinMajorPartyShare; };
    if (has_polls_ && context_.is_new_election && std::ranges::none_of(unknown, is_major))
      report_unnamed_allies(sheet_, context_.last_shares, absent_);
    for (const UnknownParty& it : unknown) {
      if (has_polls_ && it.mean_share < kMinNewPartyShare && !context_.is_new_election) continue;
      if (!report_possible_renaming(it) && !report_doubtful_column(it)) apply_policy(it);
    }
  }

 private:
  void set_polling_group(PartyIndex party, PartyIndex group) {
    parties_[party].polled_as = group;
    warn_of_joint_list(party, group, notes_);
  }

  void warn_of_joint_list(PartyIndex party, PartyIndex group, Diagnostics& diagnostics) const {
    const ElectionDefinition& definition = sheet_.names.contest;
    if (definition.system.has_transfers() || !are_rival_lists(definition, std::array{party, group})) return;
    const std::string& name = parties_[party].name;
    const std::string& group_name = parties_[group].name;
    diagnostics.add_warning(
        sheet_.file.name,
        concat(group_name, " and ", name, " are polled together, but taken to stand separately.",
               format_remedy(sheet_.file, {"If they now stand as one, join them", ReadOption::parties, name,
                                           group_name})));
  }

  /// Warns of each column of polls that takes over from its parties' own columns.
  void warn_of_merged_columns() const {
    const std::vector<std::size_t> columns = sheet_.list_columns(ColumnRole::party_column);
    for (const std::size_t joint : columns) {
      const std::vector<PartyIndex>& members = sheet_.columns[joint].parties;
      for (const std::size_t own : columns) {
        const std::vector<PartyIndex>& party = sheet_.columns[own].parties;
        if (party.size() == 1 && std::ranges::contains(std::span(members).subspan(1), party.front()) &&
            !sheet_.have_common_row(joint, own))
          warn_of_joint_list(party.front(), members.front(), sheet_.diagnostics);
      }
    }
  }

  void find_absent_parties() {
    const std::size_t known_count = std::min(parties_.size(), context_.last_shares.size());
    const std::vector<std::vector<PartyIndex>> groups = list_named_parties(sheet_);
    for (PartyIndex party; party < known_count; ++party) {
      if (parties_[party].kind != PartyKind::party || (has_polls_ && parties_[party].polled_as)) continue;
      const auto group =
          std::ranges::find_if(groups, [&](const auto& it) { return std::ranges::contains(it, party); });
      if (group == groups.end()) absent_.push_back(party);
      // A column such as "Red/Pink" reports both parties as the first.
      if (group != groups.end() && has_polls_ && context_.is_new_election &&
          std::ranges::none_of(groups, [&](const auto& it) { return it.front() == party; }) &&
          group->front() < known_count && !parties_[group->front()].polled_as)
        set_polling_group(party, group->front());
    }
  }

  /// A label of several parties that are otherwise absent becomes an alias of the first, within which the
  /// others are polled.
  bool match_joint_poll_label(const std::string& label) {
    const std::vector<PartyIndex> members = sheet_.names.find_joined_parties(label);
    if (members.empty()) return false;
    const auto is_absent = [&](PartyIndex party) { return std::ranges::contains(absent_, party); };
    // In polls that also have its members' own figures, it is their lead or their sum.
    if (std::ranges::none_of(members, is_absent)) return true;
    if (!context_.is_new_election || !std::ranges::all_of(members, is_absent)) return false;
    parties_[members.front()].aliases.push_back(label);
    for (const PartyIndex party : members) {
      if (party != members.front()) set_polling_group(party, members.front());
      std::erase(absent_, party);
    }
    return true;
  }

  /// One list of several parties is a new party if that is allowed, and otherwise counts as the first of
  /// them.
  bool match_joint_list(const UnknownParty& list) {
    const std::vector<PartyIndex> members = sheet_.names.find_joined_parties(list.label);
    if (members.empty()) return false;
    for (const PartyIndex party : members) std::erase(absent_, party);
    Party& first = parties_[members.front()];
    if (context_.is_scored) {
      sheet_.diagnostics.add_diagnostic(
          sheet_.make_diagnostic(Sheet::kNoRow, kNoColumn,
                                 concat(quote_text(list.label),
                                        " is one list, but its parties are forecast separately. To forecast "
                                        "them as one, read the last result with each as ",
                                        first.name, '.'),
                                 {"Or give it all to one", ReadOption::parties, list.label, first.id}));
    } else if (context_.policy == NewPartyPolicy::add) {
      apply_policy(list);
    } else if (!std::ranges::contains(first.aliases, list.label)) {
      notes_.add_warning(sheet_.file.name,
                         concat("counted ", quote_text(list.label), " as ", first.name, '.'));
      first.aliases.push_back(list.label);
    }
    return true;
  }

  bool match_name_variant(const std::string& label) {
    const auto party = std::ranges::find_if(absent_, [&](PartyIndex it) {
      return is_name_variant(label, parties_[it].name) || is_name_variant(label, parties_[it].short_name);
    });
    if (party == absent_.end()) return false;
    notes_.add_warning(sheet_.file.name,
                       concat("took ", quote_text(label), " to be ", parties_[*party].name, '.'));
    parties_[*party].aliases.push_back(label);
    absent_.erase(party);
    return true;
  }

  /// Adds an error, and returns true, if an absent party last had about the share of `unknown`, or has its
  /// words in a longer name.
  bool report_possible_renaming(const UnknownParty& unknown) {
    // A smaller party can win list seats.
    const double always_reported_share =
        std::holds_alternative<PartyList>(sheet_.names.contest.system.district_rule) ? 0.03 : 0.05;
    constexpr double kMaxRenamedShareRatio = 2.5;
    const auto compute_distance = [&](PartyIndex party) {
      const std::string label = make_match_key(unknown.label);
      const std::string name = make_match_key(parties_[party].name);
      if (contains_phrase(normalise_party_label(parties_[party].name), normalise_party_label(unknown.label)))
        return 0.0;
      // Tables often omit a small party, but they also name one by a letter or two.
      const bool is_shortened = is_contraction_of(label, name) || is_contraction_of(name, label);
      return context_.last_shares[party] < (is_shortened ? kMinNewPartyShare : always_reported_share)
                 ? HUGE_VAL
                 : std::abs(std::log(unknown.mean_share / context_.last_shares[party]));
    };
    std::vector<std::string> names;
    for (const PartyIndex party : absent_) {
      if (compute_distance(party) <= std::log(kMaxRenamedShareRatio)) names.push_back(parties_[party].name);
    }
    if (names.empty() || infer_party_kind(unknown.label) != PartyKind::party) return false;
    Diagnostic question = sheet_.make_diagnostic(
        Sheet::kNoRow, kNoColumn,
        concat("is ", quote_text(unknown.label), " another name for ", format_list(names, "or"),
               has_polls_ ? ", which the polls lack" : ", which the table lacks", ", or a new party?"),
        {"Say which", ReadOption::parties, unknown.label, names.size() == 1 ? names.front() : "",
         context_.policy == NewPartyPolicy::add ? unknown.label : "others"});
    if (has_polls_ && absent_.size() > 1)
      question.message += format_remedy(sheet_.file, {"If it is an alliance, name its parties",
                                                      ReadOption::parties, unknown.label, "PARTY/PARTY"});
    question.message += format_remedy(
        sheet_.file, {"If it is neither, leave it out", ReadOption::parties, unknown.label, "ignore"});
    sheet_.diagnostics.add_diagnostic(std::move(question));
    return true;
  }

  /// Adds an error, and returns true, for a column of votes too large to be taken for a new list without
  /// asking.
  bool report_doubtful_column(const UnknownParty& unknown) {
    constexpr double kMaxUnqueriedShare = 0.2;
    if (has_polls_ || sheet_.has_column(ColumnRole::party) || context_.policy != NewPartyPolicy::add ||
        unknown.mean_share <= kMaxUnqueriedShare)
      return false;
    sheet_.diagnostics.add_diagnostic(sheet_.make_diagnostic(
        Sheet::kNoRow, kNoColumn,
        concat("is ", quote_text(unknown.label), " a new list with ", format_percent(unknown.mean_share, 0),
               " of the votes, or some other figure?"),
        {"Say which", ReadOption::parties, unknown.label, unknown.label, "ignore"}));
    return true;
  }

  void apply_policy(const UnknownParty& unknown) {
    const auto& [label, share] = unknown;
    const bool is_party = infer_party_kind(label) == PartyKind::party;
    const bool is_pooled = context_.policy == NewPartyPolicy::pool_with_others;
    if (is_party ? is_pooled : context_.policy == NewPartyPolicy::reject) return;
    if (context_.policy == NewPartyPolicy::reject) {
      return sheet_.diagnostics.add_diagnostic(
          sheet_.make_diagnostic(Sheet::kNoRow, kNoColumn,
                                 concat(quote_text(label), " has ", format_percent(share),
                                        " of the votes and may win seats, but is no party of the election."),
                                 {"Say which party it is", ReadOption::parties, label, "", "others"}));
    }
    if (parties_.size() + 1 >= kMaxParties) {
      return sheet_.add_error(
          Sheet::kNoRow, kNoColumn,
          concat(quote_text(label), " takes the election over the limit of ", kMaxParties, " parties."));
    }
    add_named_party(parties_, label);
    // A new election's first result is where its parties come from.
    if (!is_party || sheet_.kind == TableKind::earlier) return;
    notes_.add_warning(
        sheet_.file.name,
        concat("took ", quote_text(label), ", on ", format_percent(share, has_polls_ ? 0 : 1),
               ", to be a new party", has_polls_ ? " that stands wherever its polls cover." : ".",
               format_remedy(sheet_.file,
                             {"If it is not, say what it is", ReadOption::parties, label, "", "ignore"})));
  }

  Sheet& sheet_;
  const PartyRevisionContext& context_;
  std::vector<Party>& parties_;
  Diagnostics& notes_;
  bool has_polls_;
  std::vector<PartyIndex> absent_;  ///< those that the sheet does not name
};

}  // namespace

void revise_parties(Sheet& sheet, const PartyRevisionContext& context, std::vector<Party>& parties,
                    Diagnostics& notes) {
  PartyReviser(sheet, context, parties, notes).revise_parties();
}

ElectionDefinition revise_list_parties(const UserFile& file, TableKind kind, NewPartyPolicy policy,
                                       ElectionDefinition definition, std::vector<std::string>& warnings) {
  if (!definition.system.lists) return definition;
  const PartyRevisionContext context{
      .last_shares = definition.compute_national_shares(definition.earlier_results.front()),
      .policy = policy,
      .is_scored = policy == NewPartyPolicy::reject};
  // The parties that the options request are added first, and the rest in a second pass.
  constexpr int kMaxPassCount = 3;
  for (int pass = 0; pass < kMaxPassCount; ++pass) {
    NameIndex names(definition);
    Diagnostics diagnostics;
    Diagnostics notes;
    Sheet sheet(file, kind, names, diagnostics);
    std::vector<Party> parties = definition.parties;
    revise_parties(sheet, context, parties, notes);
    if (parties == definition.parties) {
      diagnostics.throw_if_errors();
      break;
    }
    std::ranges::move(notes.format_warnings(), std::back_inserter(warnings));
    assign_party_colours(parties);
    definition.parties = std::move(parties);
  }
  return definition;
}

}  // namespace hustings
