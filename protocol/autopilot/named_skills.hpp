#pragma once

#include "protocol/autopilot/skill.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::autopilot {

inline Skill skill_for(sim::BotSkill name, const sim::ModeRules& mode) {
  switch (name) {
    case sim::BotSkill::Ace:
      return kAceSkill;
    case sim::BotSkill::Human:
      return kHumanSkill;
    case sim::BotSkill::Easy:
      return kEasySkill;
    case sim::BotSkill::Usual:
      break;
  }
  return mode.rivals ? kHumanSkill : kAceSkill;
}

}  // namespace kirkwood::autopilot
