#pragma once

#include <optional>
#include <string>
#include <utility>

#include "sim/base/assert.hpp"

namespace kirkwood::sim {

/// Why input from outside was refused, in words fit to show to whoever supplied it.
struct Error {
  std::string message;
};

/// A value, or the error that prevented it.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(E error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  const E& error() const { return error_; }

  T& operator*() { return *operator->(); }
  const T& operator*() const { return *operator->(); }
  T* operator->() {
    KIRKWOOD_ASSERT(value_);
    return &*value_;
  }
  const T* operator->() const {
    KIRKWOOD_ASSERT(value_);
    return &*value_;
  }

 private:
  std::optional<T> value_;
  E error_{};
};

}  // namespace kirkwood::sim
