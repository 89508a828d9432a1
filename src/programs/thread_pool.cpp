// parallel_for on pthreads. A WebAssembly thread starts only once its creator has returned to the event
// loop, so the caller never waits for one to start: helpers join whatever job is open when they arrive.

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/parallel.hpp"

namespace hustings {
namespace {

class ThreadPool {
 public:
  using Task = FunctionRef<void(std::size_t, std::size_t)>;

  void run_job(std::size_t items, std::size_t threads, const Task& task) {
    std::unique_lock lock(mutex_);
    while (helpers_ + 1 < threads)
      std::thread([this, worker = ++helpers_] { run_worker_loop(worker); }).detach();
    task_ = &task;
    items_ = items;
    threads_ = threads;
    next_ = 0;
    ++job_;
    lock.unlock();
    opened_.notify_all();
    run_pending_items(task, 0);
    lock.lock();
    threads_ = 0;
    finished_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  void run_pending_items(const Task& task, std::size_t worker) {
    for (std::size_t item = next_++; item < items_; item = next_++) task(item, worker);
  }

  void run_worker_loop(std::size_t worker) {
    std::unique_lock lock(mutex_);
    for (std::size_t done = 0;;) {
      opened_.wait(lock, [&] { return job_ != done && worker < threads_; });
      done = job_;
      ++busy_;
      lock.unlock();
      run_pending_items(*task_, worker);
      lock.lock();
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable finished_;
  const Task* task_ = nullptr;
  std::atomic<std::size_t> next_ = 0;
  std::size_t items_ = 0;
  std::size_t threads_ = 0;  ///< zero while no job is open
  std::size_t helpers_ = 0;
  std::size_t busy_ = 0;
  std::size_t job_ = 0;
};

}  // namespace

void parallel_for(std::size_t items, std::size_t threads, ThreadPool::Task task) {
  if (threads <= 1) {
    for (std::size_t item = 0; item < items; ++item) task(item, 0);
    return;
  }
  static ThreadPool& pool = *new ThreadPool;  // never destroyed: its helpers outlive main
  pool.run_job(items, std::min({threads, items, kMaxThreads}), task);
}

}  // namespace hustings
