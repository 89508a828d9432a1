#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "base/text.hpp"
#include "headless_app.hpp"
#include "support/synthetic_election.hpp"
#include "ui/charts/map_geometry.hpp"

namespace hustings::ui {
namespace {

using testing::HasSubstr;

std::string export_map_svg(HeadlessApp& page) {
  page.press_button("Share");
  page.press_button("SVG");
  return page.downloads.begin()->second;
}

std::set<std::string> find_fill_colours(const std::string& svg, std::string_view element) {
  const std::regex pattern(concat('<', element, R"re( [^>]*? fill="(#\w+)")re"));
  std::set<std::string> colours;
  for (std::sregex_iterator match(svg.begin(), svg.end(), pattern); match != std::sregex_iterator(); ++match)
    colours.insert((*match)[1]);
  return colours;
}

TEST(Map, TheKeyCoversEveryColourEvenOnAPhone) {
  Election election = make_synthetic_election({.seats = 24, .shares = std::vector(10, 0.1), .polls = 3});
  election.result = election.definition.earlier_results.front();
  for (std::size_t i = 0; i < election.definition.parties.size(); ++i)
    election.definition.parties[i].colour = concat("#", i, "04080");
  for (std::size_t i = 0; i < election.result->districts.size(); ++i)
    election.result->districts[i].winner = PartyIndex(i % 10);
  HeadlessApp page({election}, "embed=map&map=result", 360);
  const std::string svg = export_map_svg(page);
  const std::set<std::string> district_colours = find_fill_colours(svg, "polygon");
  EXPECT_EQ(district_colours.size(), 10U);
  EXPECT_THAT(find_fill_colours(svg, "rect"), testing::IsSupersetOf(district_colours));
}

TEST(Map, AnAutomaticLayoutLabelsItsRegions) {
  const Election election = make_small_election();
  HeadlessApp page({election}, "embed=map", 600);
  const std::string svg = export_map_svg(page);
  for (const Region& region : election.definition.regions)
    EXPECT_THAT(svg, HasSubstr(concat('>', region.name, '<')));
}

TEST(Map, AHoleDoesNotCoverTheDistrictInsideIt) {
  const HeadlessApp page({make_small_election()});  // triangulation needs an ImGui context
  const auto make_square = [](int low, int high) {
    return std::vector{low, low, high, low, high, high, low, high};
  };
  // The hole is the same size as the enclave or smaller, and has an island of the outer district inside it.
  for (const int margin : {0, 1}) {
    const msg::OutlinesReply reply{
        {{0, {make_square(20, 80)}},
         {1, {make_square(0, 100), make_square(20 + margin, 80 - margin), make_square(60, 70)}}}};
    const MapGeometry geometry = MapGeometry::from_outlines(page.shell.app.get_election(), reply);
    EXPECT_EQ(geometry.find_district_at({10, 10}, 0), 1U);
    EXPECT_EQ(geometry.find_district_at({40, 40}, 0), 0U);
    EXPECT_EQ(geometry.find_district_at({65, 65}, 0), 1U);
  }
}

}  // namespace
}  // namespace hustings::ui
