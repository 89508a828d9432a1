#pragma once

// What a packed file stores in place of a rival or odds that state no licence: JSON of their scores, without
// their figures. The member names are the stored keys, so they never change.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/date.hpp"
#include "base/fields.hpp"

namespace hustings {

/// Display text that early files stored. It is accepted, ignored and never written.
using IgnoredText = std::optional<std::string>;

struct StoredScores {
  int seats = 0;
  std::optional<double> wrong;
  double seat_error = 0;
  std::optional<double> brier_seats;
  std::optional<double> brier_mean;
  std::optional<double> brier_normalised;
  std::optional<double> log_mean;
  std::optional<double> log_normalised;
  int impossible = 0;
  HUSTINGS_FIELDS(seats, wrong, seat_error, brier_seats, brier_mean, brier_normalised, log_mean,
                  log_normalised, impossible)
};

/// The comparison with the model at publication. Only `name`, `published`, `theirs`, `luck` and `beat` are
/// read.
struct StoredComparison {
  std::string name;
  std::optional<Date> published;
  std::optional<StoredScores> theirs;
  std::optional<double> luck;
  std::optional<double> beat;
  std::optional<int> covers;
  std::optional<StoredScores> ours;
  std::optional<double> gap;
  IgnoredText given;
  IgnoredText measure;
  IgnoredText scope;
  IgnoredText verdict;
  HUSTINGS_FIELDS(name, published, theirs, luck, beat, covers, ours, gap, given, measure, scope, verdict)
};

struct StoredCoverage {
  std::vector<std::vector<std::uint32_t>> groupings;  ///< each maps a party index to its group's
  std::vector<int> seats;                             ///< by district: an index into `groupings`, or -1
  HUSTINGS_FIELDS(groupings, seats)
};

struct StoredRange {
  double mean = 0;
  double p05 = 0;
  double p25 = 0;
  double p50 = 0;
  double p75 = 0;
  double p95 = 0;
  HUSTINGS_FIELDS(mean, p05, p25, p50, p75, p95)
};

struct StoredCalibrationBand {
  double low = 0;
  int cases = 0;
  double forecast = 0;
  double observed = 0;
  HUSTINGS_FIELDS(low, cases, forecast, observed)
};

struct StoredCalibration {
  std::vector<StoredCalibrationBand> bands;
  std::optional<double> slope;
  std::optional<double> intercept;
  IgnoredText finding;
  HUSTINGS_FIELDS(bands, slope, intercept, finding)
};

struct StoredPhiPoint {
  double phi = 1;
  std::map<std::string, double> expected;
  std::optional<StoredScores> scores;
  std::optional<StoredCalibration> calibration;
  HUSTINGS_FIELDS(phi, expected, scores, calibration)
};

struct StoredOddsRange {
  std::string party;
  std::string name;
  StoredRange independent;
  StoredRange correlated;
  std::optional<double> actual;
  HUSTINGS_FIELDS(party, name, independent, correlated, actual)
};

struct StoredBets {
  std::string forecast;
  int count = 0;
  int won = 0;
  double expected = 0;
  std::optional<StoredRange> range;
  std::optional<double> actual;
  IgnoredText finding;
  std::optional<std::vector<int>> bets;  ///< empty in early files, and never written
  HUSTINGS_FIELDS(forecast, count, won, expected, range, actual, finding, bets)
};

/// The members from `withheld` on were written by early files; `curve` and `fits` determine them.
struct StoredOddsScores {
  std::string name;
  int priced = 0;
  double overround = 0;
  std::map<std::string, double> fits;
  std::optional<StoredScores> shin_scores;
  std::vector<std::string> impossible_seats;
  std::vector<StoredPhiPoint> curve;
  double correlation = 0;
  std::vector<StoredOddsRange> ranges;
  std::optional<StoredBets> bets;
  std::optional<bool> withheld;
  std::optional<bool> shin;
  std::optional<double> phi;
  std::optional<double> best_phi;
  std::optional<StoredScores> scores;
  std::optional<StoredCalibration> calibration;
  IgnoredText finding;
  IgnoredText ranges_finding;
  HUSTINGS_FIELDS(name, priced, overround, fits, shin_scores, impossible_seats, curve, correlation, ranges,
                  bets, withheld, shin, phi, best_phi, scores, calibration, finding, ranges_finding)
};

enum class StoredForecastForm { probabilities, odds, shares, winners, totals };
constexpr std::string_view enum_names(StoredForecastForm) {
  return "probabilities, odds, shares, winners, totals";
}

struct WithheldScores {
  StoredComparison row;
  StoredForecastForm given = StoredForecastForm::probabilities;
  StoredCoverage coverage;
  std::vector<std::uint32_t> totalled;  ///< the parties for which it gave a seat total
  std::string
      against;  ///< the encoded ForecastSignature that `luck`, `beat` and `beat_all` belong to, or empty
  std::optional<double> beat_all;
  std::optional<StoredOddsScores> odds;
  HUSTINGS_FIELDS(row, given, coverage, totalled, against, beat_all, odds)
};

/// Identifies a forecast of the model that has no scenario.
struct ForecastSignature {
  Date as_of;
  std::optional<Date> election_day;
  bool held_today = false;
  std::string model;  ///< "full" or "basic"
  bool blend = false;
  std::vector<std::string> without;
  std::optional<int> without_poll;
  std::uint32_t seed = 0;
  bool operator==(const ForecastSignature&) const = default;
  HUSTINGS_FIELDS(as_of, election_day, held_today, model, blend, without, without_poll, seed)
};

std::string encode_withheld_scores(const WithheldScores& scores);
/// Throws InputError unless every index fits `district_count` and `party_count`.
WithheldScores decode_withheld_scores(const std::string& text, std::size_t district_count,
                                      std::size_t party_count);

std::string encode_forecast_signature(const ForecastSignature& signature);
/// Empty if `text` is empty or describes a scenario.
std::optional<ForecastSignature> decode_forecast_signature(const std::string& text);

}  // namespace hustings
