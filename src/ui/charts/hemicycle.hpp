#pragma once

#include "ui/charts/plot.hpp"

namespace hustings::ui {

/// One party's members.
struct HemicycleGroup {
  std::string name;
  double seats = 0;
  Colour colour;
  bool hollow = false;  ///< drawn as rings
};

struct Hemicycle {
  std::span<const HemicycleGroup> benches;  ///< from left to right
  int total = 0;
  double needed = 0;  ///< the majority threshold, marked with a line
  double held = 0;    ///< the seat count shown in the centre
};

float compute_hemicycle_height(float width);
/// Draws a semicircle with one dot per member, or per several members in a very large chamber.
void draw_hemicycle(Chart& chart, const Hemicycle& chamber);

}  // namespace hustings::ui
