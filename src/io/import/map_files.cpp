#include "io/import/map_files.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/validation.hpp"
#include "json/document.hpp"

namespace hustings {
namespace {

using json::Reader;

Reader get_required_member(const Reader& object, std::string_view name) {
  const auto member = object.find_member(name);
  if (!member) object.throw_error(concat("needs \"", name, '"'));
  return *member;
}

void report_unmatched_features(const UserFile& file, std::vector<std::string> unmatched_labels,
                               std::size_t matched, Diagnostics& problems) {
  if (matched == 0) {
    problems.add_error(
        file.name,
        concat("names none of the election's seats",
               unmatched_labels.empty() ? "" : ". It has " + format_truncated_list(unmatched_labels, 3),
               '.'));
  } else if (!unmatched_labels.empty()) {
    problems.add_warning(file.name, concat("passed over ", format_truncated_list(std::move(unmatched_labels)),
                                           ", which the election does not have."));
  }
}

/// HexJSON's rows run up the page. Its layouts with flat tops shove columns; these keep their places to
/// within half a cell.
Hex from_hexjson(std::string_view layout, int q, int r) {
  if (layout == "even-r") return {q + (r % 2 == 0 ? 1 : 0), -r};
  return {q, -r};
}

struct MapPoint {
  double x = 0;
  double y = 0;
};
using MapRing = std::vector<MapPoint>;

/// Polygons and multi-polygons differ only in how deep their rings lie.
void add_rings(const Reader& list, std::vector<MapRing>& rings) {
  if (list.size() == 0) return;
  const Reader first = list.get_item(0);
  if (first.size() == 0 || !first.get_item(0).is_number()) {
    for (std::size_t i = 0; i < list.size(); ++i) add_rings(list.get_item(i), rings);
    return;
  }
  MapRing& ring = rings.emplace_back();
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Reader point = list.get_item(i);
    ring.push_back({point.get_item(0).get_number(), point.get_item(1).get_number()});
    if (std::abs(ring.back().x) > 1e9 || std::abs(ring.back().y) > 1e9) point.throw_error("is off the map");
  }
}

/// Within a collection, points and lines are ignored.
void add_geometry(const Reader& geometry, std::vector<MapRing>& rings) {
  const auto is_polygon = [](const Reader& it) {
    return get_required_member(it, "type").get_string().ends_with("Polygon");
  };
  if (const auto parts = geometry.find_member("geometries")) {
    for (std::size_t i = 0; i < parts->size(); ++i) {
      if (is_polygon(parts->get_item(i))) add_geometry(parts->get_item(i), rings);
    }
    return;
  }
  if (!is_polygon(geometry)) geometry.throw_error("must be a Polygon or a MultiPolygon");
  add_rings(get_required_member(geometry, "coordinates"), rings);
}

/// Moves longitudes by a whole turn, so that a map which crosses the antimeridian is not split at its edges.
void unwrap_longitudes(std::vector<std::vector<MapRing>>& shapes) {
  constexpr int kTurn = 360;
  std::vector<bool> is_occupied(kTurn + 1);
  for (const auto& rings : shapes) {
    for (const MapRing& ring : rings) {
      for (const MapPoint point : ring) {
        if (std::abs(point.x) > kTurn / 2.0 || std::abs(point.y) > kTurn / 4.0) return;
        is_occupied[static_cast<std::size_t>(point.x + kTurn / 2.0)] = true;
      }
    }
  }
  std::vector<int> degrees;
  for (int degree = 0; degree <= kTurn; ++degree) {
    if (is_occupied[degree]) degrees.push_back(degree - kTurn / 2);
  }
  if (degrees.empty()) return;
  // The map is cut in its widest gap, and gaps under a quarter turn may lie within one large district.
  int widest_gap = std::max(degrees.front() + kTurn - degrees.back(), kTurn / 4);
  int western_edge = degrees.front();
  for (std::size_t i = 1; i < degrees.size(); ++i) {
    if (degrees[i] - degrees[i - 1] <= widest_gap) continue;
    widest_gap = degrees[i] - degrees[i - 1];
    western_edge = degrees[i];
  }
  for (auto& rings : shapes) {
    for (MapRing& ring : rings) {
      for (MapPoint& point : ring) point.x += point.x < western_edge ? kTurn : 0;
    }
  }
}

/// Equirectangular about the middle latitude; coordinates too large to be degrees are already on a plane.
class MapProjection {
 public:
  explicit MapProjection(const std::vector<std::vector<MapRing>>& shapes) {
    constexpr double kSide = 8000;
    MapPoint high{-HUGE_VAL, -HUGE_VAL};
    MapPoint low{HUGE_VAL, HUGE_VAL};
    for (const auto& rings : shapes) {
      for (const MapRing& ring : rings) {
        for (const MapPoint point : ring) {
          low = {std::min(low.x, point.x), std::min(low.y, point.y)};
          high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
      }
    }
    if (low.x > high.x) return;
    const bool degrees = low.x >= -360 && high.x <= 540 && low.y >= -90 && high.y <= 90;
    const double narrowing = degrees ? std::cos((low.y + high.y) / 2 * std::numbers::pi / 180) : 1;
    const double scale = kSide / std::max({(high.x - low.x) * narrowing, high.y - low.y, 1e-9});
    origin_ = {low.x, high.y};
    scale_ = {scale * narrowing, -scale};
    if (degrees) values = {origin_.x, origin_.y, scale_.x, scale_.y};
  }
  MapProjection() = default;

  std::vector<double> values;  ///< empty unless the coordinates are degrees

  [[nodiscard]] std::vector<int> project_ring(const MapRing& ring) const {
    std::vector<int> flat;
    for (const MapPoint point : ring) {
      const int x = static_cast<int>(std::lround((point.x - origin_.x) * scale_.x));
      const int y = static_cast<int>(std::lround((point.y - origin_.y) * scale_.y));
      if (flat.empty() || x != flat[flat.size() - 2] || y != flat.back()) flat.insert(flat.end(), {x, y});
    }
    return flat;
  }

 private:
  MapPoint origin_;
  MapPoint scale_{1, 1};
};

/// The property whose values name the most different seats.
std::string find_district_property(const Reader& features, const NameIndex& names) {
  constexpr std::size_t kSampled = 200;
  std::map<std::string, std::vector<std::size_t>> named;
  for (std::size_t i = 0; i < features.size(); i += 1 + features.size() / kSampled) {
    const Reader feature = features.get_item(i);
    const auto properties = feature.find_member("properties");
    if (!properties || !properties->is_object()) continue;
    properties->for_each_member([&](const std::string& name, const Reader& value) {
      const auto seat =
          value.is_string() || value.is_number()
              ? names.districts.find_item(value.is_string() ? value.get_string() : value.to_json()).item
              : std::nullopt;
      if (seat && !std::ranges::contains(named[name], *seat)) named[name].push_back(*seat);
    });
  }
  const auto best =
      std::ranges::max_element(named, {}, [](const auto& entry) { return entry.second.size(); });
  return best == named.end() ? "" : best->first;
}

}  // namespace

void read_hexes(const UserFile& file, const NameIndex& names, ElectionDefinition& contest,
                Diagnostics& problems) {
  const json::Document document(file.text, file.name);
  const Reader root = document.get_reader();
  const Reader layout = get_required_member(root, "layout");
  if (!contains_word("odd-r even-r odd-q even-q", layout.get_string()))
    layout.throw_error("must be odd-r, even-r, odd-q or even-q");
  std::vector<std::string> unmatched_labels;
  std::size_t matched = 0;
  get_required_member(root, "hexes").for_each_member([&](const std::string& key, const Reader& hex) {
    auto seat = names.districts.find_item(key).item;
    for (const std::string_view field : {"n", "name"}) {
      if (const auto name = hex.find_member(field); !seat && name && name->is_string())
        seat = names.districts.find_item(name->get_string()).item;
    }
    if (!seat) return unmatched_labels.push_back(quote_text(key));
    const auto read_coordinate = [&](std::string_view name) {
      return static_cast<int>(
          get_required_member(hex, name).get_integer(1 - kMaxHexCoordinate, kMaxHexCoordinate - 1));
    };
    contest.districts[*seat].hex =
        from_hexjson(layout.get_string(), read_coordinate("q"), read_coordinate("r"));
    ++matched;
  });
  report_unmatched_features(file, std::move(unmatched_labels), matched, problems);
}

std::vector<Outline> read_outlines(const UserFile& file, const NameIndex& names, Diagnostics& problems,
                                   std::vector<double>& projection_values) {
  const json::Document document(file.text, file.name);
  const Reader root = document.get_reader();
  if (!root.is_object() || !root.find_member("features"))
    throw_input_error(file.name,
                      " has no \"features\"; expected a GeoJSON FeatureCollection, TopoJSON or HexJSON.");
  const Reader features = get_required_member(root, "features");
  const std::string property = find_district_property(features, names);
  std::vector<std::vector<MapRing>> shapes(names.contest.districts.size());
  std::vector<std::string> unmatched_labels;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Reader feature = features.get_item(i);
    const auto properties = feature.find_member("properties");
    const auto value = property.empty()                        ? feature.find_member("id")
                       : properties && properties->is_object() ? properties->find_member(property)
                                                               : std::nullopt;
    const std::string label = !value               ? concat("feature ", i + 1)
                              : value->is_string() ? value->get_string()
                                                   : value->to_json();
    const auto seat = names.districts.find_item(label).item;
    if (!seat) unmatched_labels.push_back(quote_text(label));
    const Reader geometry = get_required_member(feature, "geometry");
    if (!seat || geometry.is_null()) continue;
    add_geometry(geometry, shapes[*seat]);
  }
  const auto projected = root.find_member("projected");
  const bool is_projected = projected && projected->get_boolean();
  if (!is_projected) unwrap_longitudes(shapes);
  const MapProjection projection = is_projected ? MapProjection() : MapProjection(shapes);
  projection_values = projection.values;
  if (const auto stored = root.find_member("projection"); stored && projected) {
    for (std::size_t i = 0; i < stored->size(); ++i)
      projection_values.push_back(stored->get_item(i).get_number());
  }
  std::vector<Outline> outlines;
  for (DistrictIndex seat; seat < shapes.size(); ++seat) {
    Outline outline{.district = seat};
    for (const MapRing& ring : shapes[seat]) {
      constexpr std::size_t kTriangle = 6;
      if (auto flat = projection.project_ring(ring); flat.size() >= kTriangle)
        outline.rings.push_back(std::move(flat));
    }
    if (!outline.rings.empty()) outlines.push_back(std::move(outline));
  }
  report_unmatched_features(file, std::move(unmatched_labels), outlines.size(), problems);
  return outlines;
}

}  // namespace hustings
