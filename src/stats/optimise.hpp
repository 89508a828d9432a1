#pragma once

#include <initializer_list>
#include <numbers>

#include "stats/checks.hpp"

namespace hustings {

/// Returns the root of an increasing `function` in [low, high], or the nearer bound if there is none.
template <class Function>
double find_root_by_bisection(const Function& function, double low, double high, int step_count = 60) {
  for (int i = 0; i < step_count; ++i) {
    const double middle = (low + high) / 2;
    (function(middle) < 0 ? low : high) = middle;
  }
  return (low + high) / 2;
}

/// Returns the minimiser of a unimodal `function` in [low, high].
template <class Function>
double minimise_by_golden_section(const Function& function, double low, double high, int step_count = 40) {
  constexpr double kRatio = std::numbers::phi - 1;
  double left = high - kRatio * (high - low);
  double right = low + kRatio * (high - low);
  double at_left = function(left);
  double at_right = function(right);
  for (int i = 0; i < step_count; ++i) {
    if (at_left <= at_right) {
      high = right;
      right = left;
      at_right = at_left;
      left = high - kRatio * (high - low);
      at_left = function(left);
    } else {
      low = left;
      left = right;
      at_left = at_right;
      right = low + kRatio * (high - low);
      at_right = function(right);
    }
  }
  return (low + high) / 2;
}

/// Returns the first element of `choices` that minimises `loss`.
template <class Function>
double minimise_on_grid(std::initializer_list<double> choices, const Function& loss) {
  check_not_empty("minimise_on_grid", "the size of choices", choices.size());
  double best = *choices.begin();
  double min_loss = loss(best);
  for (const double* choice = choices.begin() + 1; choice != choices.end(); ++choice) {
    if (const double current_loss = loss(*choice); current_loss < min_loss) {
      min_loss = current_loss;
      best = *choice;
    }
  }
  return best;
}

}  // namespace hustings
