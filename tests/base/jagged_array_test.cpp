#include "base/jagged_array.hpp"

#include <gtest/gtest.h>

#include <random>

namespace hustings {
namespace {

TEST(JaggedArray, HoldsWhatAVectorOfVectorsDoes) {
  std::mt19937 random(1);
  JaggedArray<int> array;
  std::vector<std::vector<int>> expected(9);
  for (int step = 0; step < 400; ++step) {
    const std::size_t row = random() % (expected.size() - 1);
    if (step % 90 == 50) array.reserve_items(std::vector<std::uint32_t>(expected.size(), step % 4));
    if (random() % 30 == 0) {
      array.clear_row(row);
      expected[row].clear();
    } else {
      array.append_item(row, step);
      expected[row].push_back(step);
    }
    for (std::size_t index = 0; index < expected.size(); ++index)
      ASSERT_TRUE(std::ranges::equal(array[index], expected[index])) << "step " << step << ", row " << index;
  }
}

}  // namespace
}  // namespace hustings
