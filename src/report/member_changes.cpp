#include "report/member_changes.hpp"

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "report/words.hpp"

namespace hustings {
namespace {

std::string describe_member_change(const ElectionDefinition& definition, const MemberChange& change) {
  const std::string member = change.member.empty() ? translate("The member") : change.member;
  const std::string month = localise_date(change.date, DateStyle::month_year);
  if (change.kind == ChangeKind::retirement)
    return translate("{member} announced in {month} that they will not stand here again.",
                     {{"member", member}, {"month", month}});
  const Noun party = get_noun(definition, definition.parties[*change.party]);
  if (change.kind == ChangeKind::leadership)
    return translate("{member} became leader of {party} in {month}.",
                     {{"member", member}, {"party", party}, {"month", month}});
  if (definition.parties[*change.party].kind == PartyKind::independent) {
    if (change.kind == ChangeKind::byelection)
      return translate("{member} won a by-election as an independent in {month}.",
                       {{"member", member}, {"month", month}});
    return translate("{member} became an independent in {month}.", {{"member", member}, {"month", month}});
  }
  if (change.kind == ChangeKind::byelection)
    return translate("{member} won a by-election for {party} in {month}.",
                     {{"member", member}, {"party", party}, {"month", month}});
  return translate("{member} moved to {party} in {month}.",
                   {{"member", member}, {"party", party}, {"month", month}});
}

}  // namespace

std::vector<std::string> describe_member_changes(const ElectionSnapshot& snapshot, DistrictIndex district) {
  std::vector<std::string> sentences;
  for (const MemberChange* change : snapshot.changes) {
    if (change->district == district)
      sentences.push_back(describe_member_change(snapshot.definition, *change));
  }
  return sentences;
}

}  // namespace hustings
