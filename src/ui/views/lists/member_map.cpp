// A map with one cell per member: a block of cells for each area, near that area's hexagons.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "ui/app/fingerprint.hpp"
#include "ui/charts/block_layout.hpp"
#include "ui/charts/district_map.hpp"
#include "ui/charts/map_geometry.hpp"
#include "ui/views/lists/figures.hpp"

namespace hustings::ui::party_lists {
namespace {

// Lengths are in cell pitches.
constexpr Point kBlockMargin{0.35F, 0.22F};
constexpr float kMaxCellPixels = 26;
constexpr float kMinWideMapPixels = 450;
/// A member with a lower probability than this is in doubt.
constexpr double kLikelyMemberProbability = 0.8;

struct BlockStyle {
  float label_size;
  float max_label_width;
  float anchor_aspect;  ///< scales the anchors' x coordinates

  [[nodiscard]] float get_label_height() const { return label_size + 0.42F; }
};
constexpr BlockStyle kWideBlockStyle{0.78F, 11, 1};
/// A phone's cells are smaller than legible text, so its map has relatively larger labels and is taller.
constexpr BlockStyle kNarrowBlockStyle{1.15F, 11, 0.62F};

enum MemberMapMode { kForecastMembers, kLastMembers, kResultMembers };

struct MemberCell {
  std::string party;
  double probability = 1;
  double shade = 1;
  bool is_constituency = false;
};

struct MemberBlock {
  std::string name;
  msg::AreaKind kind = msg::AreaKind::district;
  int index = 0;
  std::vector<MemberCell> cells;
};

struct MemberMapCache {
  std::uint64_t fingerprint = 0;  ///< of the style, and the blocks' names and cell counts
  MapGeometry geometry;           ///< polygon `i` is the outline of block `i`
};

/// Returns the favourites of a region's constituencies, grouped by party. As many as are expected to get no
/// seat are omitted, starting with the likeliest.
std::vector<MemberCell> make_constituency_cells(const App& app, const msg::ForecastReply& forecast,
                                                int region) {
  const std::vector<double>& unseated = forecast.lists->unseated;
  const auto get_unseated = [&](std::size_t i) { return i < unseated.size() ? unseated[i] : 0; };
  std::vector<std::size_t> districts = sort_indices_by(forecast.seats.size(), get_unseated);
  std::erase_if(districts, [&](std::size_t i) { return app.get_election().seats[i].region != region; });
  double unseated_count = 0;
  for (const std::size_t i : districts) unseated_count += get_unseated(i);
  districts.resize(districts.size() - std::lround(unseated_count));
  std::vector<MemberCell> cells;
  cells.reserve(districts.size());
  for (const std::size_t i : districts) {
    const msg::SeatForecast& seat = forecast.seats[i];
    cells.push_back({seat.favourite, get_favourite_probability(seat), seat.shade, true});
  }
  return cells;
}

/// Orders cells by the election's order of parties, and then constituencies first and the safest first.
std::vector<MemberCell> sort_member_cells(const App& app, const std::vector<MemberCell>& cells) {
  std::vector<MemberCell> sorted;
  for (const std::size_t i : sort_indices_by(cells.size(), [&](std::size_t index) {
         const MemberCell& cell = cells[index];
         const auto party_index = app.find_party(cell.party) - app.get_election().parties.data();
         return 4.0 * static_cast<double>(party_index) - (cell.is_constituency ? 2 : 0) - cell.probability;
       }))
    sorted.push_back(cells[i]);
  return sorted;
}

std::vector<MemberBlock> make_forecast_blocks(const App& app, const msg::ForecastReply& forecast) {
  const msg::ListSummary& lists = *forecast.lists;
  const auto& regions = app.get_election().regions;
  std::vector<MemberBlock> blocks;
  for (int region = 0; lists.system.compensation && region < std::ssize(regions); ++region)
    blocks.push_back({regions.size() > 1 ? regions[region].name
                                         : capitalise_sentence(app.get_district_term().get_form("plural")),
                      msg::AreaKind::region, region, make_constituency_cells(app, forecast, region)});
  for (const msg::ListAreaForecast& area : lists.areas) {
    const bool has_block = lists.system.compensation && area.kind == msg::AreaKind::region;
    const bool is_national_list = area.kind == msg::AreaKind::nation && !blocks.empty();
    if (!has_block)
      blocks.push_back(
          {is_national_list ? translate("National lists") : area.name, area.kind, area.index, {}});
    for (const msg::MemberForecast& member : area.members)
      (has_block ? blocks.at(area.index) : blocks.back())
          .cells.push_back({member.party, member.chance, member.shade});
  }
  std::erase_if(blocks, [](const MemberBlock& block) { return block.cells.empty(); });
  return blocks;
}

std::vector<MemberBlock> make_result_blocks(const msg::ElectionInfo& election, MemberMapMode mode) {
  std::vector<MemberBlock> blocks;
  for (const msg::SeatInfo& seat : election.seats) {
    blocks.push_back({seat.name, msg::AreaKind::district, static_cast<int>(blocks.size()), {}});
    for (const auto& [party, count] :
         (mode == kLastMembers ? seat.last_seats : seat.result_seats).value_or(msg::PartySeats{}))
      blocks.back().cells.insert(blocks.back().cells.end(), count, {party});
  }
  return blocks;
}

std::size_t compute_column_count(std::size_t cell_count) {
  constexpr std::size_t kMaxSingleRow = 5;
  constexpr double kAspectRatio = 1.6;
  if (cell_count <= kMaxSingleRow) return std::max<std::size_t>(1, cell_count);
  return static_cast<std::size_t>(std::ceil(std::sqrt(kAspectRatio * static_cast<double>(cell_count))));
}

/// Returns the centroid of the area's hexagons. The nation's anchor is to the right of them all.
Point compute_block_anchor(const msg::ElectionInfo& election, const MapGeometry& hexagons,
                           const MemberBlock& block) {
  if (block.kind == msg::AreaKind::district) return hexagons.centres.at(block.index);
  if (block.kind == msg::AreaKind::nation) return {hexagons.bounds.right(), hexagons.bounds.centre().y};
  Point sum;
  float count = 0;
  for (std::size_t i = 0; i < election.seats.size(); ++i) {
    if (election.seats[i].region != block.index) continue;
    sum = sum + hexagons.centres[i];
    ++count;
  }
  return sum * (1 / std::max(1.0F, count));
}

/// Of a name in two languages, "Rouge/Red", returns the first.
std::string_view get_block_label(const MemberBlock& block) {
  return std::string_view(block.name).substr(0, block.name.find('/'));
}

MapGeometry make_block_geometry(const msg::ElectionInfo& election, const Typeface& typeface,
                                const BlockStyle& style, std::span<const MemberBlock> blocks) {
  const MapGeometry hexagons = MapGeometry::from_hexagons(election);
  std::vector<AnchoredBlock> anchored;
  for (const MemberBlock& block : blocks) {
    const std::size_t column_count = compute_column_count(block.cells.size());
    const std::size_t row_count = (block.cells.size() + column_count - 1) / column_count;
    const float label_width =
        typeface.measure_width(get_block_label(block), kSmallFont) * style.label_size / kSmallFont.size;
    const Point size{
        std::max(static_cast<float>(column_count), std::min(label_width + 0.2F, style.max_label_width)),
        static_cast<float>(row_count) + style.get_label_height()};
    const Point anchor = compute_block_anchor(election, hexagons, block);
    anchored.push_back({{anchor.x * style.anchor_aspect, anchor.y}, size + kBlockMargin * 2});
  }
  return MapGeometry::from_boxes(compute_block_layout(anchored));
}

const MapGeometry& get_block_geometry(App& app, const Typeface& typeface, const BlockStyle& style,
                                      std::span<const MemberBlock> blocks) {
  std::uint64_t fingerprint = &style == &kNarrowBlockStyle ? 2 : 1;
  for (const MemberBlock& block : blocks) {
    hash_message(fingerprint, block.name);
    hash_message(fingerprint, block.cells.size());
  }
  MemberMapCache& cache = app.get_view_state<MemberMapCache>();
  if (std::exchange(cache.fingerprint, fingerprint) != fingerprint)
    cache.geometry = make_block_geometry(app.get_election(), typeface, style, blocks);
  return cache.geometry;
}

void draw_member_block(Chart& chart, const App& app, const BlockStyle& style, const MemberBlock& block,
                       const Box& bounds, Transform transform) {
  constexpr float kMinLabelPixels = 8;
  const float pitch = transform.scale;
  const Point origin = transform(Point{bounds.x, bounds.y} + kBlockMargin);
  const float label_height = style.get_label_height();
  if (label_height * pitch >= kMinLabelPixels) {
    const Font font{std::clamp(std::round(2 * style.label_size * pitch - 0.5F) / 2, kMinLabelPixels, 13.0F)};
    chart.surface.draw_text(origin + Point{0.06F * pitch, label_height * pitch - 0.5F * font.size - 1},
                            chart.surface.typeface.truncate_text(get_block_label(block), font,
                                                                 (bounds.width - kBlockMargin.x) * pitch),
                            {chart.theme.foreground, font});
  }
  const std::size_t column_count = compute_column_count(block.cells.size());
  for (std::size_t i = 0; i < block.cells.size(); ++i) {
    const MemberCell& cell = block.cells[i];
    const std::size_t row = i / column_count;
    const Point centre = origin + Point{static_cast<float>(i % column_count) + 0.5F,
                                        static_cast<float>(row) + 0.5F + label_height} *
                                      pitch;
    const Colour colour = chart.theme.make_tint(app.get_colour(cell.party), static_cast<float>(cell.shade));
    if (cell.is_constituency) {
      chart.surface.fill_rect(Box{centre.x, centre.y}.inset(-0.43F * pitch, -0.43F * pitch), colour);
    } else {
      chart.surface.fill_circle(centre, 0.45F * pitch, colour);
    }
  }
}

msg::PartySeats count_member_cells(const MemberBlock& block) {
  msg::PartySeats seats;
  for (const MemberCell& cell : block.cells) ++seats[cell.party];
  return seats;
}

std::vector<TooltipLine> make_block_tooltip_lines(const App& app, const MemberBlock& block) {
  std::vector<TooltipLine> lines;
  for (const auto& [party, count] : rank_party_seats(count_member_cells(block)))
    lines.push_back({app.get_name(party), localise_integer(count), app.get_colour(party)});
  const auto least_certain = std::ranges::min_element(block.cells, {}, &MemberCell::probability);
  if (block.kind == msg::AreaKind::district && least_certain != block.cells.end() &&
      least_certain->probability < 1)
    lines.push_back(
        {translate("Least certain: {party}", {{"party", app.get_short_name(least_certain->party)}}),
         localise_probability(least_certain->probability)});
  return lines;
}

Table make_member_table(const App& app, std::span<const MemberBlock> blocks) {
  Table table{{{translate("Area"), Align::left}, {translate("Party"), Align::left}, {translate("Seats")}}};
  for (const MemberBlock& block : blocks) {
    for (const auto& [party, count] : rank_party_seats(count_member_cells(block)))
      table.rows.push_back(
          {block.name, {app.get_name(party), app.get_colour(party)}, make_integer_cell(count)});
  }
  return table;
}

std::string format_member_map_title(const App& app, MemberMapMode mode, int doubtful_count) {
  if (mode == kLastMembers) return translate("The members that last time’s votes would elect");
  if (mode == kResultMembers) return translate("The members elected");
  const Noun seat = app.get_term(ElectoralTerm::seat);
  return app.is_hindcast()
             ? translate("{count, plural, one {# {seat} was} other {# {seat_plural} were}} in doubt",
                         {{"count", doubtful_count}, {"seat", seat}})
             : translate("{count, plural, one {# {seat} is} other {# {seat_plural} are}} in doubt",
                         {{"count", doubtful_count}, {"seat", seat}});
}

std::string format_member_map_subtitle(MemberMapMode mode, bool has_constituencies) {
  if (mode != kForecastMembers) return translate("One cell for each member.");
  std::string text = translate(
      "One cell for each member, shaded by the likeliest party’s chance. Under 80 in 100 counts as in "
      "doubt.");
  if (has_constituencies)
    text += ' ' + translate("Squares are constituency members, and circles list members.");
  return text;
}

}  // namespace

std::optional<std::size_t> draw_member_map(App& app, Ui& ui, const msg::ForecastReply& forecast,
                                           const std::string& figure_id,
                                           std::optional<std::size_t> selected_district) {
  const msg::ElectionInfo& election = app.get_election();
  if (forecast.seats.size() != election.seats.size() || election.seats.empty()) return std::nullopt;
  Options modes = {"forecast", "last", "result"};
  Options labels = {translate("Forecast"), translate("Last time"), translate("Result")};
  const msg::SeatInfo& first_district = election.seats.front();
  const bool offers_results = figure_id == "map" && first_district.last_seats && !app.has_what_if();
  modes.resize(!offers_results ? 1 : first_district.result_seats ? 3 : 2);
  labels.resize(modes.size());
  int mode_index = app.get_option("map", modes);
  const auto mode = static_cast<MemberMapMode>(mode_index);

  std::vector<MemberBlock> blocks =
      mode == kForecastMembers ? make_forecast_blocks(app, forecast) : make_result_blocks(election, mode);
  if (blocks.empty()) return std::nullopt;
  const BlockStyle& style = ui.get_width() < kMinWideMapPixels ? kNarrowBlockStyle : kWideBlockStyle;
  const MapGeometry& geometry = get_block_geometry(app, ui.typeface, style, blocks);
  DistrictMap map{.tooltip = [&](std::size_t i) { return make_block_tooltip_lines(app, blocks[i]); },
                  .ramp = mode == kForecastMembers ? make_probability_ramp(ui.theme) : ColourRamp{},
                  .max_height = std::min(760.0F, 100 + kMaxCellPixels * geometry.bounds.height),
                  .tap_twice = app.state.embed.empty() && has_district_areas(*forecast.lists)};
  map.custom_areas = {&geometry, [&](std::size_t i) { return blocks[i].name; },
                      [&](Chart& chart, Transform transform) {
                        for (std::size_t i = 0; i < blocks.size(); ++i)
                          draw_member_block(chart, app, style, blocks[i], geometry.polygons[i].shape.bounds,
                                            transform);
                      }};
  msg::PartySeats cell_counts;
  int doubtful_count = 0;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    MemberBlock& block = blocks[i];
    block.cells = sort_member_cells(app, block.cells);
    if (block.kind == msg::AreaKind::district && selected_district == static_cast<std::size_t>(block.index))
      map.selected = i;
    for (const MemberCell& cell : block.cells) {
      ++cell_counts[cell.party];
      doubtful_count += cell.probability < kLikelyMemberProbability ? 1 : 0;
    }
  }
  // The likeliest cells do not add up to the expected totals, so a forecast's key has no counts.
  for (const auto& [party, count] : rank_party_seats(cell_counts))
    map.key.push_back(
        {app.get_short_name(party) + (mode == kForecastMembers ? "" : ' ' + localise_integer(count)),
         app.get_colour(party), Symbol::dot});

  Figure spec{.id = figure_id,
              .title = format_member_map_title(app, mode, doubtful_count),
              .subtitle = format_member_map_subtitle(mode, forecast.lists->system.compensation.has_value()),
              .source = app.get_source_name(),
              .data = [&] { return make_member_table(app, blocks); }};
  if (offers_results) {
    spec.controls = [&] {
      if (draw_segments(ui, translate("Colour the map by"), labels, mode_index))
        app.set_option("map", modes, mode_index);
    };
  }
  const auto chosen = draw_district_map(app, ui, spec, map);
  if (!chosen || blocks[*chosen].kind != msg::AreaKind::district) return std::nullopt;
  return blocks[*chosen].index;
}

}  // namespace hustings::ui::party_lists
