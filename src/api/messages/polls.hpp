#pragma once

#include "messages/scenario.hpp"

namespace hustings::msg {

struct PollPoint {
  int index = 0;
  std::string pollster;
  Date start;
  Date end;
  std::optional<int> sample;
  PartyValues shares;  ///< of decided voters; only those the poll reports
  std::optional<double> two_party;
  double weight = 1;  ///< below 1 where the trend treats it as an outlier
  HUSTINGS_FIELDS(index, pollster, start, end, sample, shares, two_party, weight)
};

/// A party's line with its 90% band, one value for each of a list of days.
struct ShareBand {
  std::string party;
  std::vector<double> low;
  std::vector<double> mean;
  std::vector<double> high;
  HUSTINGS_FIELDS(party, low, mean, high)
};

struct HouseEffect {
  std::string pollster;
  int polls = 0;
  PartyValues effect;  ///< how far it puts each party above the trend
  HUSTINGS_FIELDS(pollster, polls, effect)
};

/// How today's polls carry to the final ones, for each of PollsReply::days_to_go.
struct CampaignCurve {
  std::string party;
  std::vector<double> weight;  ///< the part of its change since the last election that lasts
  std::vector<double> bump;    ///< the rest of the share that it is expected to gain
  HUSTINGS_FIELDS(party, weight, bump)
};

/// Parties that the polls report as one.
struct JointParties {
  std::string name;
  std::string noun;                          ///< what a sentence calls them
  std::map<std::string, std::string> forms;  ///< the grammatical forms of `noun`
  std::vector<std::string> parties;
  HUSTINGS_FIELDS(name, noun, forms, parties)
};

struct PollsReply {
  Date as_of;
  Date election_day;
  std::string finding;
  std::vector<PollPoint> polls;  ///< national ones, by end date
  std::vector<Date> days;        ///< up to as_of
  std::vector<ShareBand> trend;
  std::vector<Date> fan_days;       ///< from as_of to election day
  std::vector<ShareBand> fan;       ///< where the result would fall if the election were held that day
  std::vector<HouseEffect> houses;  ///< the most prolific first
  std::vector<int> days_to_go;      ///< rising from 0
  std::vector<CampaignCurve> curves;
  PartyValues fundamentals;                   ///< the vote expected without polls
  double fundamentals_weight = 0;             ///< the weight on earlier results, against the polls
  double herding = 1;                         ///< the recent polls' spread over what chance alone would give
  std::map<std::string, JointParties> joint;  ///< by the party id under which their figures are given
  HUSTINGS_FIELDS(as_of, election_day, finding, polls, days, trend, fan_days, fan, houses, days_to_go, curves,
                  fundamentals, fundamentals_weight, herding, joint)
};

struct PollsRequest {
  static constexpr std::string_view kOp = "polls";
  using Reply = PollsReply;
  Setup setup;
  HUSTINGS_FIELDS(setup)
};

struct SurpriseStep {
  std::string label;  ///< the raw error, after skew, after time to go
  double error = 0;
  double scale = 0;
  double chance = 0;  ///< of an error at least so large
  std::string sentence;
  HUSTINGS_FIELDS(label, error, scale, chance, sentence)
};

struct PollReply {
  PollPoint poll;
  std::string party;
  std::string finding;
  std::vector<SurpriseStep> steps;
  /// Densities at each share, each scaled to a peak of 1: the election-day vote expected without the
  /// poll, what the poll says alone, and the vote expected with it, all as of the poll's last day.
  std::vector<double> shares;
  std::vector<double> prior;
  std::vector<double> likelihood;
  std::vector<double> posterior;
  HUSTINGS_FIELDS(poll, party, finding, steps, shares, prior, likelihood, posterior)
};

/// How surprising one poll was. For the forecast without it, see Setup::without_poll.
struct PollRequest {
  static constexpr std::string_view kOp = "poll";
  using Reply = PollReply;
  Setup setup;
  int index = 0;
  std::string party;  ///< empty for the party it is furthest off on
  HUSTINGS_FIELDS(setup, index, party)
};

}  // namespace hustings::msg
