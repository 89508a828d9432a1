// The global operator new and delete of the threaded engine. Emscripten's malloc has one lock, on which
// threads that build models spend their time waiting. So each thread keeps the small blocks that it frees,
// for reuse. Emscripten's mimalloc does the same, but doubles the engine's memory.

#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t kSizeStep = 16;
constexpr std::size_t kSizeClassCount = 33;
constexpr std::size_t kMaxCachedBytes = std::size_t{4} << 20;

struct FreeBlock {
  FreeBlock* next;
};

struct ThreadCache {
  std::array<FreeBlock*, kSizeClassCount> free_lists{};  ///< by usable size in whole steps
  std::size_t byte_count = 0;
};

constinit thread_local ThreadCache thread_cache;

}  // namespace

void* operator new(std::size_t size) {
  if (size <= (kSizeClassCount - 1) * kSizeStep) {
    const std::size_t size_class = std::max<std::size_t>((size + kSizeStep - 1) / kSizeStep, 1);
    size = size_class * kSizeStep;
    if (FreeBlock* block = thread_cache.free_lists[size_class]) {
      thread_cache.free_lists[size_class] = block->next;
      thread_cache.byte_count -= size;
      return block;
    }
  }
  if (void* block = std::malloc(size)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  const std::size_t size_class = malloc_usable_size(block) / kSizeStep;
  if (size_class >= kSizeClassCount || thread_cache.byte_count >= kMaxCachedBytes) return std::free(block);
  thread_cache.free_lists[size_class] = new (block) FreeBlock{thread_cache.free_lists[size_class]};
  thread_cache.byte_count += size_class * kSizeStep;
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
