#pragma once

#include <memory>
#include <type_traits>

namespace hustings {

template <class Signature>
class FunctionRef;

/// A non-owning reference to a callable, for use as a parameter, as C++26's std::function_ref is. Each
/// callable costs one small function, where std::function takes a tenth of a second to compile for each.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  FunctionRef() = default;

  template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)),
        invoke_([](const void* target, Arguments... arguments) -> Result {
          return static_cast<Result>((*static_cast<const Callable*>(target))(arguments...));
        }) {}

  Result operator()(Arguments... arguments) const { return invoke_(callable_, arguments...); }
  explicit operator bool() const { return invoke_ != nullptr; }

 private:
  const void* callable_ = nullptr;
  Result (*invoke_)(const void*, Arguments...) = nullptr;
};

}  // namespace hustings
