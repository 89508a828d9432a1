#include "ui/charts/block_layout.hpp"

#include <algorithm>
#include <cmath>

namespace hustings::ui {
namespace {

/// Bounds the relaxation's pair tests, since each iteration tests every pair.
constexpr std::size_t kMaxBlockPairTests = 4'000'000;
constexpr std::size_t kMaxRelaxationSteps = 400;
/// Divided by the step count, the fraction of the distance to its anchor that a block moves in an early step.
constexpr float kTotalAttraction = 16;
/// The anchors start this much further apart and converge, so that blocks meet without passing each other.
constexpr float kInitialSpread = 3;
/// The anchors are scaled so that their bounding box has this multiple of the blocks' total area.
constexpr float kAnchorAreaRatio = 0.9F;

std::vector<Point> scale_block_anchors(std::span<const AnchoredBlock> blocks) {
  Point low = blocks.front().anchor;
  Point high = low;
  float total_area = 0;
  for (const auto& [anchor, size] : blocks) {
    low = {std::min(low.x, anchor.x), std::min(low.y, anchor.y)};
    high = {std::max(high.x, anchor.x), std::max(high.y, anchor.y)};
    total_area += size.x * size.y;
  }
  const Point extent = high - low;
  // The margin is about one block, and gives collinear anchors an area.
  const float margin = std::max({extent.x, extent.y, 1e-3F}) / std::sqrt(static_cast<float>(blocks.size()));
  const float scale = std::sqrt(kAnchorAreaRatio * total_area / ((extent.x + margin) * (extent.y + margin)));
  std::vector<Point> anchors;
  anchors.reserve(blocks.size());
  for (const AnchoredBlock& block : blocks) anchors.push_back((block.anchor - low) * scale);
  return anchors;
}

/// Calls `visit` with the indices of each overlapping pair, and the distance between their centres on each
/// axis at which they would touch.
template <class Visit>
void for_each_block_overlap(std::span<const AnchoredBlock> blocks, std::span<const Point> centres,
                            const Visit& visit) {
  for (std::size_t first = 0; first < blocks.size(); ++first) {
    for (std::size_t second = first + 1; second < blocks.size(); ++second) {
      const Point offset = centres[second] - centres[first];
      const Point contact = (blocks[first].size + blocks[second].size) * 0.5F;
      if (std::abs(offset.x) < contact.x && std::abs(offset.y) < contact.y) visit(first, second, contact);
    }
  }
}

/// Separates each overlapping pair along the axis on which it overlaps least.
void separate_blocks(std::span<const AnchoredBlock> blocks, std::vector<Point>& centres) {
  for_each_block_overlap(blocks, centres, [&](std::size_t first, std::size_t second, Point contact) {
    const Point offset = centres[second] - centres[first];
    const Point depth{contact.x - std::abs(offset.x), contact.y - std::abs(offset.y)};
    const Point shift = depth.x / contact.x < depth.y / contact.y
                            ? Point{std::copysign(depth.x / 2, offset.x), 0}
                            : Point{0, std::copysign(depth.y / 2, offset.y)};
    centres[first] = centres[first] - shift;
    centres[second] = centres[second] + shift;
  });
}

}  // namespace

std::vector<Box> compute_block_layout(std::span<const AnchoredBlock> blocks) {
  if (blocks.empty()) return {};
  const std::vector<Point> anchors = scale_block_anchors(blocks);
  std::vector<Point> centres = anchors;
  for (Point& centre : centres) centre = centre * kInitialSpread;
  const std::size_t step_count =
      std::clamp<std::size_t>(kMaxBlockPairTests / blocks.size() / blocks.size(), 2, kMaxRelaxationSteps);
  for (std::size_t step = 0; step < step_count; ++step) {
    // The attraction is zero in the last quarter of the steps, so that the separation converges.
    const float attraction =
        std::min(1.0F, kTotalAttraction / step_count) * std::clamp(3 - 4.0F * step / step_count, 0.0F, 1.0F);
    for (std::size_t i = 0; i < centres.size(); ++i)
      centres[i] = centres[i] + (anchors[i] - centres[i]) * attraction;
    separate_blocks(blocks, centres);
  }
  // Scaling all distances removes any remaining overlap.
  float expansion = 1;
  for_each_block_overlap(blocks, centres, [&](std::size_t first, std::size_t second, Point contact) {
    const Point offset = centres[second] - centres[first];
    const float separation = std::max(std::abs(offset.x) / contact.x, std::abs(offset.y) / contact.y);
    if (separation > 0) expansion = std::max(expansion, 1 / separation);
  });
  std::vector<Box> boxes;
  boxes.reserve(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Point corner = centres[i] * expansion - blocks[i].size * 0.5F;
    boxes.push_back({corner.x, corner.y, blocks[i].size.x, blocks[i].size.y});
  }
  return boxes;
}

}  // namespace hustings::ui
