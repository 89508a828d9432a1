#pragma once

#include <optional>
#include <string>
#include <vector>

#include "messages/common.hpp"
#include "ui/widgets/figure.hpp"

namespace hustings::ui {

struct ShareRange {
  std::string name;
  Colour colour;
  msg::Range range;
  std::optional<double> last;  ///< the share at the previous election
  std::optional<double> result;
  std::string short_name;  ///< used if `name` does not fit
};

/// Draws one vote share per row with its 50% and 90% intervals, overriding `spec.height` and `spec.data`.
/// The axis is centred on 50% if `two_sided` is set, and otherwise starts at 0.
void draw_share_ranges(Ui& ui, Figure spec, const std::vector<ShareRange>& rows, bool two_sided = false);

}  // namespace hustings::ui
