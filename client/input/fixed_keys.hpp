#pragma once

#include <optional>

#include "client/input/action.hpp"

namespace kirkwood::client {

/// What a press means apart from the player's bindings, so that no rebinding can lock a menu.
std::optional<ActionKind> fixed_action(InputContext context, Binding pressed);

/// Whether holding the button does it again.
bool repeats(ActionKind kind);

}  // namespace kirkwood::client
