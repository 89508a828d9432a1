#include "report/support_cuts.hpp"

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "vote/omitted_parties.hpp"

namespace hustings {

std::string describe_support_cuts(const ElectionDefinition& definition, const VoteDistribution& vote) {
  constexpr double kMinVisibleCut = 0.002;
  std::string text;
  if (!vote.current) return text;
  if (vote.is_rebased) {
    text +=
        ' ' +
        translate(
            "National polls are moved towards the local polls, which cover most seats and differ from them.");
  } else if (vote.implying_poll_count > 0) {
    text += ' ' +
            translate("With few or no recent national polls, the national vote is inferred from local ones.");
  }
  if (vote.unassigned_share > 1 - kCompletePoll && vote.implying_poll_count == 0)
    text +=
        ' ' + translate("The latest polls leave {share} unassigned, which is taken to be undecided voters.",
                        {{"share", localise_percent(vote.unassigned_share, 0)}});
  for (std::size_t k = 0; k < vote.uncut_mean.size(); ++k) {
    const std::string& name = definition.parties[vote.series.parties[k].party].name;
    const double share = vote.national.mean[k];
    if (vote.uncut_mean[k] - share >= kMinVisibleCut)
      text +=
          ' ' +
          translate("The vote for {party} is cut from {before} to {after} for seats without its candidate.",
                    {{"party", name},
                     {"before", localise_percent(vote.uncut_mean[k])},
                     {"after", localise_percent(share)}});
    if (vote.reported[k] || k == vote.series.other || !std::ranges::contains(vote.reported, true)) continue;
    const auto reports_party = [&](const LocalPollEstimate& local) {
      return local.shares[vote.series.parties[k].party].has_value();
    };
    if (vote.implying_poll_count > 0 && std::ranges::any_of(vote.local, reports_party)) continue;
    if (vote.has_remainder && std::max(share, vote.series.last[k]) >= kNotableShare)
      text += ' ' + translate("The latest polls omit {party}, which gets only what they leave over.",
                              {{"party", name}});
    if (!vote.has_remainder && share >= kNotableShare)
      text += ' ' + translate("The latest polls do not report {party}, whose vote rests on older evidence.",
                              {{"party", name}});
  }
  return text;
}

}  // namespace hustings
