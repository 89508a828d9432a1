// Lets the loader start helper threads early, while an election is still being fetched and read.

#include <algorithm>

#include "base/parallel.hpp"

/// Returns the number of threads that a request can use.
extern "C" std::size_t hustings_warm(std::size_t threads) {
  hustings::parallel_for(threads, threads, [](std::size_t, std::size_t) {});
  return std::min(threads, hustings::kMaxThreads);
}
