#pragma once

#include <cstddef>
#include <exception>
#include <vector>

#include "base/function_ref.hpp"

namespace hustings {

inline constexpr std::size_t kMaxThreads = 64;
/// The alignment that keeps one thread's state out of the cache lines of another's, which are fetched in
/// pairs.
inline constexpr std::size_t kThreadStateAlignment = 128;

/// Calls `task(item, worker)` for every `item` in [0, items), on at most `threads` threads including the
/// calling thread. `worker` is in [0, threads) and is unique among concurrent calls. The assignment of items
/// to workers is unspecified, so results must not depend on it. `task` must not throw, and a nested call must
/// pass `threads` = 1. Each program links one definition from src/programs.
void parallel_for(std::size_t items, std::size_t threads,
                  FunctionRef<void(std::size_t item, std::size_t worker)> task);

/// As parallel_for, but `task` may throw. The exception of the lowest item is rethrown once all have run.
inline void run_parallel_tasks(std::size_t items, std::size_t threads,
                               FunctionRef<void(std::size_t item)> task) {
  std::vector<std::exception_ptr> errors(items);
  parallel_for(items, threads, [&](std::size_t item, std::size_t /*worker*/) {
    try {
      task(item);
    } catch (...) {
      errors[item] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace hustings
