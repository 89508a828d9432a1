// The rules of a new election with party lists.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/number_parsing.hpp"
#include "base/text.hpp"
#include "ui/views/data/import_controller.hpp"
#include "ui/views/what_if/changes.hpp"

namespace hustings::ui::data {
namespace {

bool draw_rule_threshold(Ui& ui, const std::string& label, double& threshold) {
  if (!draw_slider(ui, label, threshold,
                   {.high = 0.15,
                    .step = 0.0025,
                    .text = threshold == 0 ? translate("none") : localise_percent(threshold, 2)}))
    return false;
  threshold = std::round(threshold * 10'000) / 10'000;
  return true;
}

/// Ignores text that is not a whole number. An empty field is 0.
bool draw_rule_count(Ui& ui, const std::string& label, int& count) {
  constexpr double kMaxCount = 1'000'000;
  std::string text = count == 0 ? "" : concat(count);
  if (!draw_text_field(ui, label, text,
                       {.placeholder = "0", .kind = "decimal", .width = std::min(ui.get_width(), 270.0F)})
           .changed)
    return false;
  const auto number = parse_grouped_integer(text.empty() ? "0" : text);
  if (!number || *number > kMaxCount) return false;
  count = static_cast<int>(*number);
  return true;
}

}  // namespace

bool draw_list_rules(Ui& ui, bool is_mixed_member, msg::DraftAllocation& rules) {
  // The other compensation needs each region's population, which only election.json can give.
  constexpr std::array kCompensations = {msg::ListCompensation::overhang, msg::ListCompensation::capped,
                                         msg::ListCompensation::regional};
  bool is_changed = false;
  ui.draw_row([&] {
    Options methods;
    for (int method = 0; method <= static_cast<int>(msg::ListMethod::droop); ++method)
      methods.push_back(format_list_method(static_cast<msg::ListMethod>(method)));
    int method = static_cast<int>(rules.method);
    is_changed |= draw_select(ui, translate("Method"), methods, method);
    rules.method = static_cast<msg::ListMethod>(method);
    int compensation =
        static_cast<int>(std::ranges::find(kCompensations, rules.compensation) - kCompensations.begin());
    if (is_mixed_member && draw_select(ui, translate("Surplus winners"),
                                       {translate("keep their seats"), translate("get no seat"),
                                        translate("keep them, with lists by region")},
                                       compensation)) {
      rules.compensation = kCompensations.at(compensation);
      is_changed = true;
    }
  });
  ui.draw_with_max_width(560, [&] {
    is_changed |= draw_rule_threshold(ui, translate("National threshold"), rules.national_threshold);
    if (!is_mixed_member)
      is_changed |= draw_rule_threshold(ui, translate("Local threshold"), rules.district_threshold);
    if (!is_mixed_member && rules.levelling_seats > 0)
      is_changed |=
          draw_rule_threshold(ui, translate("Threshold for levelling seats"), rules.levelling_threshold);
  });
  ui.draw_row([&] {
    if (is_mixed_member) {
      is_changed |= draw_rule_count(ui, translate("Seats in the chamber"), rules.seats);
      is_changed |= draw_rule_count(ui, translate("Wins that waive the threshold"), rules.exempting_wins);
    } else {
      is_changed |= draw_rule_count(ui, translate("Levelling seats"), rules.levelling_seats);
    }
  });
  draw_note(ui, is_mixed_member
                    ? translate("Add last time’s list votes as a table of their own, with the columns seat "
                                "or region, party and votes.")
                    : translate("Give each district’s number of members in a column headed “weight”."));
  return is_changed;
}

}  // namespace hustings::ui::data
