#pragma once

#include <functional>
#include <optional>

#include "base/function_ref.hpp"
#include "ui/app/app.hpp"
#include "ui/charts/plot.hpp"

namespace hustings::ui {

/// A legend for a sequence of shades, with a label at each end.
struct ColourRamp {
  std::vector<Colour> colours;
  std::string from;
  std::string to;
};

struct MapGeometry;

/// Areas that a map shows in place of the election's districts.
struct CustomMapAreas {
  const MapGeometry* geometry = nullptr;
  std::function<std::string(std::size_t index)> get_name;
  std::function<void(Chart& chart, Transform transform)> draw;  ///< replaces DistrictMap::fill
};

/// The callbacks take an index into ElectionInfo::seats, or into `custom_areas`.
struct DistrictMap {
  std::function<Colour(std::size_t index)> fill;
  std::function<std::vector<TooltipLine>(std::size_t index)> tooltip;  ///< lines below the district's name
  std::function<bool(std::size_t index)> marked;                       ///< draws a dot, as for a pin
  std::optional<std::size_t> selected;                                 ///< drawn with an outline
  std::vector<KeyItem> key;                                            ///< must cover every hue of `fill`
  ColourRamp ramp;
  float max_height = 760;
  bool tap_twice = false;  ///< the first touch on a district only shows its tooltip
  std::optional<CustomMapAreas> custom_areas;
};

/// Draws the election's hexagon or outline map as a zoomable figure, overriding `spec.height`. Returns the
/// index of the district that was clicked, tapped or selected with the keyboard.
std::optional<std::size_t> draw_district_map(App& app, Ui& ui, Figure spec, const DistrictMap& map);

/// Returns a party id for a district index, or an empty string if the district has no party colour.
using DistrictPartyGetter = FunctionRef<std::string_view(std::size_t index)>;

struct PartyDistrictCount {
  std::string_view party;
  int count = 0;
};

/// Counts the districts of each party that `get_party` returns, in descending order.
std::vector<PartyDistrictCount> count_districts_by_party(const App& app, DistrictPartyGetter get_party);
/// Returns a legend item, with its district count, for every party that `get_party` returns.
std::vector<KeyItem> make_party_key(const App& app, DistrictPartyGetter get_party);

/// Returns the win probability of `seat.favourite`.
double get_favourite_probability(const msg::SeatForecast& seat);
/// Returns the favourite's colour, tinted by `seat.shade`.
Colour get_favourite_colour(const App& app, const Theme& theme, const msg::SeatForecast& seat);
/// Returns the legend for the tints of get_favourite_colour().
ColourRamp make_probability_ramp(const Theme& theme);
/// Returns tooltip lines for the parties with the highest win probabilities.
std::vector<TooltipLine> make_probability_lines(const App& app, const msg::SeatForecast& seat);
/// Returns a map of each district's favourite, with its legend and tooltips. It references its arguments.
DistrictMap make_favourites_map(const App& app, const Theme& theme, const msg::ForecastReply& forecast);

}  // namespace hustings::ui
