#pragma once

// Anyone's forecast in one form, and two of them brought to common terms.

#include "base/fields.hpp"
#include "election/election.hpp"
#include "messages/score_kinds.hpp"
#include "score/district_scores.hpp"

namespace hustings {

/// The party as which each party is counted, by PartyIndex. Most forecasts lump the small ones together.
using PartyMapping = std::vector<PartyIndex>;

/// The seats that a forecast covers, and how it groups the parties in each.
struct Coverage {
  static constexpr int kUncovered = -1;

  std::vector<PartyMapping> groupings;
  std::vector<int> seats;  ///< by DistrictIndex: an index into `groupings`, or kUncovered

  [[nodiscard]] bool is_covered(std::size_t seat) const { return seats[seat] != kUncovered; }
  [[nodiscard]] const PartyMapping& get_grouping(std::size_t seat) const { return groupings[seats[seat]]; }
  [[nodiscard]] int count_districts() const;
  /// The index of `grouping`, which is added if it is new.
  int intern_grouping(const PartyMapping& grouping);

  /// The winners as this forecast knows them, with none in the seats that it leaves out.
  [[nodiscard]] Winners apply_grouping(const Winners& winners) const;
  /// Chances added up within each group, with none in the seats that are left out.
  [[nodiscard]] Grid<double> apply_grouping(const Grid<double>& win) const;
};

/// A party that a table does not name counts as the one it is polled as, or failing that as `other`, if
/// the table names those. Otherwise it stands alone, with no chance.
PartyMapping make_party_grouping(const ElectionDefinition& contest, std::span<const PartyIndex> named);

/// The seats that both cover, in the finest groups that both can be added up to.
Coverage intersect_coverage(const Coverage& first, const Coverage& second);

/// Without the seats that have no winner, unless none has.
Coverage restrict_to_decided(Coverage coverage, const Winners& winners);

using msg::ForecastForm;

struct Prediction {
  std::string name;
  ForecastForm given = ForecastForm::probabilities;
  std::optional<Date> published;
  Coverage coverage;
  /// Seats by parties. For shares or winners it is each seat's call, divided between joint leaders.
  Grid<double> win;
  PartialShares totals;         ///< only where they are all that is given
  bool is_hindcast = false;     ///< computed by the model after the result
  bool is_model_input = false;  ///< the forecast that it is compared with used its figures

  [[nodiscard]] bool has_probabilities() const {
    return given == ForecastForm::probabilities || given == ForecastForm::odds;
  }
};

/// Chances for every seat and party.
Prediction make_prediction(std::string name, Grid<double> win);
/// The fullest form that the rival gives, over the seats where it gives it.
Prediction make_prediction(const ExternalForecast& rival, const ElectionDefinition& contest);

/// An equal chance for each party that stands or, where that is not known, for each of the parties `named`.
Grid<double> make_uniform_probabilities(const ElectionDefinition& contest,
                                        std::span<const PartyIndex> named = {});
/// Certainty that each seat goes as it did before; equal chances in one with no past.
Grid<double> make_no_change_probabilities(const ElectionDefinition& contest);

}  // namespace hustings
