// What the kiosk says to its visitor.
#pragma once

#include <string>

#include "kiosk/visit.hpp"

namespace mazesolve::kiosk {

/// Plain text, in the visitor's language.
struct Prompt {
  std::string name;  ///< in the style sheet
  std::string heading, detail;
  std::string clock{};  ///< empty while none runs
  bool operator==(const Prompt&) const = default;
};

/// It mentions only controls that are `shown`.
Prompt prompt_for(const Visit& visit, const Controls& shown);

}  // namespace mazesolve::kiosk
