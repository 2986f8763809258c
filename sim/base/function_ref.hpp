#pragma once

#include <concepts>
#include <utility>

namespace kirkwood::sim {

template <class Signature>
class FunctionRef;

/// A callback parameter that never allocates. It borrows the callable, so don't store it.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
 public:
  template <std::invocable<Args...> F>
  FunctionRef(const F& callable)
      : callable_(&callable), call_([](const void* target, Args... args) -> R {
          return (*static_cast<const F*>(target))(std::forward<Args>(args)...);
        }) {}

  R operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  R (*call_)(const void*, Args...);
};

}  // namespace kirkwood::sim
