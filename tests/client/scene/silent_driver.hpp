#pragma once

#include <cstddef>

#include "client/draw/gl.hpp"

namespace kirkwood::tests {

/// While it lives, the OpenGL calls that draw or send vertices are counted and do nothing, so that
/// the time and the allocations that remain are ours. Calls that set state still reach the driver.
class SilentDriver {
 public:
  std::size_t draw_calls() const { return instanced_.calls + arrays_.calls; }

 private:
  /// The game calls through a pointer for each function.
  template <auto& Pointer>
  struct Silenced {
    Silenced() {
      calls = 0;
      Pointer = [](auto...) { ++calls; };
    }
    ~Silenced() { Pointer = real; }
    Silenced(const Silenced&) = delete;
    Silenced& operator=(const Silenced&) = delete;

    decltype(+Pointer) real = Pointer;
    static inline std::size_t calls = 0;
  };

  Silenced<glDrawElementsInstanced> instanced_;
  Silenced<glDrawArrays> arrays_;
  Silenced<glBufferData> stores_;
  Silenced<glClear> clears_;
};

}  // namespace kirkwood::tests
