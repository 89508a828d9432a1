// parallel_for where there is no shared memory.

#include "base/parallel.hpp"

namespace hustings {

void parallel_for(std::size_t items, std::size_t /*threads*/,
                  FunctionRef<void(std::size_t, std::size_t)> task) {
  for (std::size_t item = 0; item < items; ++item) task(item, 0);
}

}  // namespace hustings
