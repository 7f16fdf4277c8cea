// The language of the kiosk's words and of the element's captions.
#pragma once

#include <string>

namespace mazesolve::kiosk {

/// `language` is a code such as "de". The system needs no locale for it. Throws
/// std::runtime_error if there is no translation. The plugin must be loaded, as it finds them.
void speak(const std::string& language);

}  // namespace mazesolve::kiosk
