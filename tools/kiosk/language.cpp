#include "kiosk/language.hpp"

#include <glib.h>
#include <libintl.h>

#include <clocale>
#include <stdexcept>
#include <string_view>

namespace mazesolve::kiosk {

void speak(const std::string& language) {
  // gettext ignores LANGUAGE in the C locale, which a service may well be given.
  if (std::string_view(std::setlocale(LC_MESSAGES, nullptr)) == "C") {
    std::setlocale(LC_MESSAGES, "C.UTF-8");
  }
  g_setenv("LANGUAGE", language.c_str(), TRUE);
  const bool is_english = language == "en" || language.starts_with("en_");
  // The translation of the empty text is a catalogue's header.
  if (!is_english && *dgettext(GETTEXT_PACKAGE, "") == '\0') {
    throw std::runtime_error("there is no translation for '" + language +
                             "'; expected a code such as en, de, es or fr");
  }
}

}  // namespace mazesolve::kiosk
