#include "ui/charts/district_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/sort_indices.hpp"
#include "base/strings.hpp"
#include "messages/map_shading.hpp"
#include "ui/app/request.hpp"
#include "ui/charts/map_geometry.hpp"

namespace hustings::ui {
namespace {

constexpr float kMaxHexagonRadius = 40;
constexpr float kMaxZoom = 24;
constexpr float kZoomStep = 1.8F;
constexpr float kRampHeight = 22;
constexpr float kRegionLabelHeight = 14;

struct Camera {
  float zoom = 1;
  Point pan;  ///< of the map's centre from the chart's, as a part of the map's size
  std::optional<std::size_t> cursor;
  std::optional<std::size_t> tapped;
};

struct MapCache {
  std::optional<MapGeometry> hexagons;
  std::optional<MapGeometry> outlines;
  std::map<std::string, Camera> cameras;
};

/// Returns the outlines if `geographic` is set and they are loaded, and otherwise the hexagons.
const MapGeometry& get_map_geometry(App& app, Ui& ui, bool geographic) {
  MapCache& maps = app.get_view_state<MapCache>();
  if (!maps.hexagons) maps.hexagons = MapGeometry::from_hexagons(app.get_election());
  if (geographic && !maps.outlines && app.require_full_election()) {
    const auto reply = request_reply(app, msg::OutlinesRequest{app.get_election().election});
    if (!ui.is_skipping()) check_response(ui, reply, 0);
    if (reply) maps.outlines = MapGeometry::from_outlines(app.get_election(), *reply);
  }
  return geographic && maps.outlines && !maps.outlines->polygons.empty() ? *maps.outlines : *maps.hexagons;
}

float compute_fit_scale(const MapGeometry& geometry, float width, float height) {
  const float scale = std::min(width / geometry.bounds.width, height / geometry.bounds.height);
  return geometry.polygons.empty() ? std::min(scale, kMaxHexagonRadius) : scale;
}

/// Applies `gesture`, keeping its anchor point fixed and clamping the pan to the map's bounds.
Transform update_camera(Camera& camera, const MapGeometry& geometry, const Box& area, const Event& gesture) {
  const float fit = compute_fit_scale(geometry, area.width, area.height);
  const float zoom = std::clamp(camera.zoom * gesture.scale, 1.0F, kMaxZoom);
  const Point size{geometry.bounds.width * fit, geometry.bounds.height * fit};
  const Point anchor = (Point{gesture.x, gesture.y} - area.centre()) * (1 / zoom - 1 / camera.zoom);
  const float max_pan = (1 - 1 / zoom) / 2;
  camera.pan = {std::clamp(camera.pan.x + (anchor.x + gesture.dx / zoom) / size.x, -max_pan, max_pan),
                std::clamp(camera.pan.y + (anchor.y + gesture.dy / zoom) / size.y, -max_pan, max_pan)};
  camera.zoom = zoom;
  const Point shift = Point{camera.pan.x * size.x, camera.pan.y * size.y} * zoom;
  return {fit * zoom, area.centre() + shift - geometry.bounds.centre() * (fit * zoom)};
}

void centre_camera(Camera& camera, const MapGeometry& geometry, std::size_t seat) {
  const Point away = geometry.bounds.centre() - geometry.centres[seat];
  if (!std::isnan(away.x)) camera.pan = {away.x / geometry.bounds.width, away.y / geometry.bounds.height};
}

/// Moves the keyboard cursor. Returns whether `key` selects the district under it.
bool move_map_cursor(Camera& camera, const MapGeometry& geometry, const std::string& key,
                     std::optional<std::size_t> selected) {
  if (!camera.cursor)
    camera.cursor = selected ? selected : geometry.find_district_at(geometry.bounds.centre(), INFINITY);
  if (!camera.cursor) return false;
  if (key == "+" || key == "=") camera.zoom *= kZoomStep;
  if (key == "-") camera.zoom = std::max(1.0F, camera.zoom / kZoomStep);
  const auto is_key = [&](std::string_view name) { return static_cast<float>(key == name); };
  camera.cursor = geometry.find_neighbour(
      *camera.cursor, {is_key("ArrowRight") - is_key("ArrowLeft"), is_key("ArrowDown") - is_key("ArrowUp")});
  if (!key.empty()) centre_camera(camera, geometry, *camera.cursor);
  return key == "Enter" || key == " ";
}

/// Three characters: the number that ends "Ward 12", or else the first letters after any code, as in "P.001
/// Abbey".
std::string_view abbreviate_district_name(std::string_view name) {
  constexpr std::size_t kLength = 3;
  const std::string_view last_word = name.substr(name.rfind(' ') + 1);
  if (last_word.size() <= kLength && std::ranges::all_of(last_word, is_digit)) return last_word;
  if (const std::size_t space = name.find(' ');
      space != std::string_view::npos && std::ranges::any_of(name.substr(0, space), is_digit))
    name.remove_prefix(space + 1);
  const auto is_continuation_byte = [&](std::size_t at) {
    return at < name.size() && (name[at] & 0xc0) == 0x80;
  };
  std::size_t end = 0;
  for (std::size_t letters = 0; letters < kLength; letters += is_continuation_byte(end) ? 0 : 1) ++end;
  return name.substr(0, end);
}

/// A name in up to two lines if it fits, and otherwise its code or abbreviation.
std::vector<std::string> make_hexagon_label(const Typeface& type, const msg::SeatInfo& seat, Font font,
                                            float radius, bool weighted) {
  constexpr std::size_t kLongestCode = 5;
  const float max_width = 2 * kHexagonApothem * radius - 5;
  const bool has_code =
      seat.id.size() <= kLongestCode && seat.id.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 0;
  std::vector<std::string> lines;
  if (weighted && has_code) {
    lines = {seat.id};
  } else if (radius < 28) {
    lines = {std::string(abbreviate_district_name(seat.name))};
  } else {
    const std::size_t gap = weighted || type.measure_width(seat.name, font) <= max_width
                                ? std::string::npos
                                : seat.name.find_first_of(" -");
    lines = {type.truncate_text(std::string_view(seat.name).substr(0, gap), font, max_width)};
    if (gap != std::string::npos)
      lines.push_back(type.truncate_text(std::string_view(seat.name).substr(gap + 1), font, max_width));
  }
  if (weighted) lines.push_back(concat(seat.weight));
  return lines;
}

void draw_hexagon_label(Chart& chart, const msg::SeatInfo& seat, Point centre, float radius, Colour fill,
                        bool weighted) {
  constexpr float kLeading = 12;
  constexpr float kMinTwoLineRadius = 17;
  TextStyle style{Theme::get_text_colour(fill),
                  {radius < 44 ? 10.0F : 12.0F, weighted ? Face::bold : Face::text},
                  Align::centre};
  auto lines = make_hexagon_label(chart.surface.typeface, seat, style.font, radius, weighted);
  if (weighted && radius < kMinTwoLineRadius) {
    lines.resize(1);
    style.font.size *=
        std::min(1.0F, (2 * kHexagonApothem * radius - 2) / chart.measure_text(lines.front(), style.font));
  }
  centre.y -= kLeading * (lines.size() - 1) / 2;
  for (const std::string& line : lines) {
    chart.surface.draw_text(centre, line, style);
    style.font.face = Face::text;
    centre.y += kLeading;
  }
}

void draw_hexagons(Chart& chart, const Box& area, const msg::ElectionInfo& election,
                   const MapGeometry& geometry, Transform transform, const DistrictMap& map) {
  const float radius = transform.scale - std::clamp(0.055F * transform.scale, 0.15F, 1.2F);
  const bool weighted =
      std::ranges::any_of(election.seats, [](const msg::SeatInfo& seat) { return seat.weight != 1; });
  const Box visible_area = area.inset(-radius, -radius);
  for (std::size_t seat = 0; seat < geometry.centres.size(); ++seat) {
    const Point centre = transform(geometry.centres[seat]);
    if (!visible_area.contains(centre)) continue;
    const Colour fill = map.fill(seat);
    // Too small to show corners, a seat is a dot, which is several times quicker to draw.
    if (transform.scale < 4) {
      chart.surface.fill_circle(centre, 0.95F * radius, fill);
      continue;
    }
    chart.surface.fill_polygon(make_hexagon(centre, radius), fill);
    if (radius >= (weighted ? 13 : 15))
      draw_hexagon_label(chart, election.seats[seat], centre, radius, fill, weighted);
  }
  // Where regions are scattered over the map, their borders would only be noise.
  if (geometry.borders.size() > geometry.centres.size() || weighted) return;
  const Stroke border{chart.theme.dark ? chart.theme.muted : chart.theme.foreground,
                      std::clamp(0.15F * transform.scale, 0.9F, 1.8F)};
  for (const auto& [from, to] : geometry.borders) {
    const Point overshoot = (to - from) * 0.03F;
    chart.surface.draw_polyline(std::array{transform(from - overshoot), transform(to + overshoot)}, border);
  }
}

void draw_district_outline(Chart& chart, const MapGeometry& geometry, Transform transform, std::size_t seat,
                           float width) {
  for (const Stroke stroke :
       {Stroke{chart.theme.background, width + 2.5F}, Stroke{chart.theme.foreground, width}}) {
    if (geometry.polygons.empty())
      chart.surface.stroke_polygon(
          make_hexagon(transform(geometry.centres[seat]), std::max(transform.scale, 4.0F)), stroke);
    for (const MapGeometry::Polygon& polygon : geometry.polygons) {
      if (polygon.seat == seat) chart.surface.draw_shape(polygon.shape, transform, {}, stroke);
    }
  }
}

void draw_region_labels(Chart& chart, const msg::ElectionInfo& election, const MapGeometry& geometry,
                        Transform transform) {
  constexpr Font kFont{12, Face::bold};
  constexpr float kMinLabelWidth = 72;
  for (const auto& [region, bounds] : geometry.region_clusters) {
    const float max_width = std::max(kMinLabelWidth, (bounds.width + 1) * transform.scale);
    chart.surface.draw_text(
        transform({bounds.centre().x, bounds.y}) - Point{0, 7},
        chart.surface.typeface.truncate_text(election.regions.at(region).name, kFont, max_width),
        {chart.theme.foreground, kFont, Align::centre, chart.theme.background});
  }
}

/// Returns the legend's height.
float draw_map_legend(Chart& chart, const DistrictMap& map) {
  const float height =
      map.key.empty() ? 0 : draw_key(chart, chart.box.inset(0, 0, kCornerWidth + kGap, 0), map.key);
  if (map.ramp.colours.empty()) return height;
  const TextStyle style{chart.theme.muted, kSmallFont};
  const float step = chart.is_narrow() ? 13 : 22;
  Point at{chart.box.x, chart.box.y + height + 11};
  chart.surface.draw_text(at, map.ramp.from, style);
  at.x += chart.measure_text(map.ramp.from, kSmallFont) + 7;
  for (const Colour colour : map.ramp.colours) {
    chart.surface.fill_rect({at.x, at.y - 4.5F, step - 1, 9}, colour);
    at.x += step;
  }
  chart.surface.draw_text(at + Point{6, 0}, map.ramp.to, style);
  return height + kRampHeight;
}

std::string format_district_title(const msg::SeatInfo& seat) {
  return seat.weight == 1 ? seat.name : concat(seat.name, " (", seat.weight, ')');
}

std::optional<std::size_t> draw_map(Chart& chart, const msg::ElectionInfo& election,
                                    const MapGeometry& geometry, Camera& camera, const DistrictMap& map) {
  const Box area = chart.box.inset(0, std::max(kTouchTargetSize, draw_map_legend(chart, map)) + 6, 0, 0);
  std::optional<std::size_t> chosen;
  if (chart.focused && move_map_cursor(camera, geometry, chart.key, map.selected)) chosen = camera.cursor;
  const Transform transform = update_camera(
      camera, geometry, area.inset(2, geometry.region_clusters.empty() ? 2 : 2 + kRegionLabelHeight, 2, 2),
      chart.zoom);

  std::optional<std::size_t> pointed = chart.focused ? camera.cursor : std::nullopt;
  if (chart.pointer && area.contains(*chart.pointer)) {
    const float reach = geometry.polygons.empty() ? std::max(1.0F, 8 / transform.scale) : 4 / transform.scale;
    pointed = geometry.find_district_at((*chart.pointer - transform.offset) * (1 / transform.scale), reach);
    if (chart.clicked && !(map.tap_twice && chart.is_touch && pointed != camera.tapped)) chosen = pointed;
    if (chart.clicked) camera.tapped = chart.is_touch ? pointed : std::nullopt;
  }

  chart.surface.push_clip(area);
  if (geometry.polygons.empty()) draw_hexagons(chart, area, election, geometry, transform, map);
  if (map.custom_areas) {
    map.custom_areas->draw(chart, transform);
  } else {
    for (const MapGeometry::Polygon& polygon : geometry.polygons)
      chart.surface.draw_shape(polygon.shape, transform, map.fill(polygon.seat),
                               {chart.theme.background, 0.5F});
  }
  for (std::size_t seat = 0; map.marked && seat < geometry.centres.size(); ++seat) {
    if (!map.marked(seat) || std::isnan(geometry.centres[seat].x)) continue;
    const bool labelled = geometry.polygons.empty() && transform.scale >= 14;
    const float radius = geometry.polygons.empty() ? std::clamp(0.26F * transform.scale, 1.2F, 3.5F) : 2;
    chart.surface.fill_circle(transform(geometry.centres[seat] - Point{0, labelled ? 0.62F : 0}), radius,
                              Theme::get_text_colour(map.fill(seat)));
  }
  draw_region_labels(chart, election, geometry, transform);
  if (map.selected) draw_district_outline(chart, geometry, transform, *map.selected, 2.5F);
  if (pointed) draw_district_outline(chart, geometry, transform, *pointed, 1.5F);
  chart.surface.pop_clip();

  if (pointed) {
    const Point at =
        geometry.polygons.empty() || !chart.pointer ? transform(geometry.centres[*pointed]) : *chart.pointer;
    chart.tooltip = Tooltip{at - Point{0, geometry.polygons.empty() ? transform.scale / 2 : 0},
                            map.custom_areas ? map.custom_areas->get_name(*pointed)
                                             : format_district_title(election.seats[*pointed]),
                            map.tooltip ? map.tooltip(*pointed) : std::vector<TooltipLine>{}};
    if (map.tap_twice && pointed == camera.tapped)
      chart.tooltip->lines.push_back({translate("Tap again for more")});
  }
  return chosen;
}

void draw_zoom_buttons(Ui& ui, Camera& camera, const MapGeometry& geometry,
                       std::optional<std::size_t> selected) {
  if (draw_button(ui, "−", {.enabled = camera.zoom > 1, .accessible_name = translate("Zoom out")}))
    camera.zoom = std::max(1.0F, camera.zoom / kZoomStep);
  if (draw_button(ui, "+", {.enabled = camera.zoom < kMaxZoom, .accessible_name = translate("Zoom in")})) {
    if (camera.zoom == 1 && selected) centre_camera(camera, geometry, *selected);
    camera.zoom = std::min(kMaxZoom, camera.zoom * kZoomStep);
  }
}

std::string format_count_state(const App& app, const msg::SeatCount& count) {
  if (count.state == msg::CountState::declared) return translate("Declared");
  const std::string party = app.get_short_name(count.party);
  const std::string counted = localise_percent(count.counted, 0);
  return count.state == msg::CountState::projected
             ? translate("Projected for {party}, with about {counted} counted",
                         {{"party", party}, {"counted", counted}})
             : translate("{party} leading, with about {counted} counted",
                         {{"party", party}, {"counted", counted}});
}

}  // namespace

std::optional<std::size_t> draw_district_map(App& app, Ui& ui, Figure spec, const DistrictMap& map) {
  if (app.get_election().seats.empty()) return std::nullopt;
  const Options kinds = {"hexagons", "outlines"};
  const bool has_outlines = app.get_election().has_outlines && !map.custom_areas;
  int kind = has_outlines ? app.get_option("shapes", kinds) : 0;
  const MapGeometry& geometry =
      map.custom_areas ? *map.custom_areas->geometry : get_map_geometry(app, ui, kind == 1);
  Camera& camera = app.get_view_state<MapCache>().cameras[concat(spec.id, kind)];
  if (camera.cursor >= geometry.centres.size()) camera.cursor.reset();

  const float key_height = measure_key_height(ui.typeface, ui.get_width() - kCornerWidth - kGap, map.key);
  const float legend = std::max(kTouchTargetSize, key_height + (map.ramp.colours.empty() ? 0 : kRampHeight)) +
                       10 + (geometry.region_clusters.empty() ? 0 : kRegionLabelHeight);
  spec.height =
      legend + geometry.bounds.height *
                   compute_fit_scale(geometry, ui.get_width(), std::max(200.0F, map.max_height - legend));
  spec.zoomable = true;
  const DrawCallback controls = std::move(spec.controls);
  if (controls || has_outlines) {
    spec.controls = [&] {
      if (controls) controls();
      if (has_outlines &&
          draw_segments(ui, translate("Shapes"), {translate("Hexagons"), translate("Geographic")}, kind))
        app.set_option("shapes", kinds, kind);
    };
  }
  spec.corner = [&] { draw_zoom_buttons(ui, camera, geometry, map.selected); };
  std::optional<std::size_t> chosen;
  draw_figure(ui, spec, [&](Chart& chart) {
    if (const auto seat = draw_map(chart, app.get_election(), geometry, camera, map)) chosen = seat;
  });
  return chosen;
}

std::vector<PartyDistrictCount> count_districts_by_party(const App& app, DistrictPartyGetter get_party) {
  std::vector<PartyDistrictCount> counts;
  for (std::size_t index = 0; index < app.get_election().seats.size(); ++index) {
    const std::string_view party = get_party(index);
    if (party.empty()) continue;
    const auto found = std::ranges::find(counts, party, &PartyDistrictCount::party);
    ++(found != counts.end() ? *found : counts.emplace_back(party, 0)).count;
  }
  std::vector<PartyDistrictCount> sorted;
  for (const std::size_t i :
       sort_indices_by(counts.size(), [&](std::size_t index) { return -counts[index].count; }))
    sorted.push_back(counts[i]);
  return sorted;
}

std::vector<KeyItem> make_party_key(const App& app, DistrictPartyGetter get_party) {
  std::vector<KeyItem> key;
  for (const auto& [party, count] : count_districts_by_party(app, get_party))
    key.push_back({concat(app.get_short_name(party), ' ', localise_integer(count)), app.get_colour(party)});
  return key;
}

double get_favourite_probability(const msg::SeatForecast& seat) {
  const auto found = seat.win.find(seat.favourite);
  return found == seat.win.end() ? 0 : found->second;
}

Colour get_favourite_colour(const App& app, const Theme& theme, const msg::SeatForecast& seat) {
  return theme.make_tint(app.get_colour(seat.favourite), static_cast<float>(seat.shade));
}

ColourRamp make_probability_ramp(const Theme& theme) {
  ColourRamp ramp{.from = translate("Marginal"), .to = translate("Safe")};
  for (const double shade : msg::kMapShades)
    ramp.colours.push_back(theme.make_tint(theme.muted, static_cast<float>(shade)));
  return ramp;
}

std::vector<TooltipLine> make_probability_lines(const App& app, const msg::SeatForecast& seat) {
  constexpr std::size_t kMaxLineCount = 4;
  const std::vector<std::pair<std::string, double>> wins(seat.win.begin(), seat.win.end());
  std::vector<TooltipLine> lines;
  if (seat.count) lines.push_back({format_count_state(app, *seat.count)});
  const std::size_t first_line = lines.size();
  for (const std::size_t i :
       sort_indices_by(wins.size(), [&](std::size_t index) { return -wins[index].second; })) {
    const auto& [party, win] = wins[i];
    if (lines.size() == first_line + kMaxLineCount ||
        (win < 0.01 && (lines.size() >= first_line + 2 || seat.settled)))
      break;
    lines.push_back({app.get_name(party), seat.settled ? translate("wins") : localise_probability(win),
                     app.get_colour(party)});
  }
  return lines;
}

DistrictMap make_favourites_map(const App& app, const Theme& theme, const msg::ForecastReply& forecast) {
  const auto& seats = forecast.seats;
  return {
      .fill = [&app, &theme, &seats](std::size_t i) { return get_favourite_colour(app, theme, seats[i]); },
      .tooltip = [&app, &seats](std::size_t i) { return make_probability_lines(app, seats[i]); },
      .key = make_party_key(app, [&](std::size_t i) -> std::string_view { return seats[i].favourite; }),
      .ramp = make_probability_ramp(theme)};
}

}  // namespace hustings::ui
