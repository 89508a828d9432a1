#pragma once

#include <string>
#include <vector>

#include "ui/widgets/figure.hpp"

namespace hustings::ui {

/// The text above a bar: a name, a detail and a probability, on two lines if one is too short.
struct ProbabilityLabel {
  std::string name;
  std::string detail;
  double probability = 0;
  double min_bold_probability = 0.01;
};

float measure_probability_label_height(const Typeface& typeface, const ProbabilityLabel& label, float width);
/// Draws `label` across the chart from `top`, and returns its height.
float draw_probability_label(Chart& chart, const ProbabilityLabel& label, float top);

struct ProbabilityBar {
  std::string name;
  std::string detail;
  Colour colour;
  double chance;
};

/// Draws one labelled bar per row, overriding `spec.height` and `spec.data`. `bars` is in descending order,
/// and those after the first `min_count` are omitted if their probability is below 0.01.
void draw_probability_bars(Ui& ui, Figure spec, const std::vector<ProbabilityBar>& bars,
                           std::size_t min_count = 5);

}  // namespace hustings::ui
