#include "solve/typesetter.hpp"

#include <libintl.h>
#include <pango/pangoft2.h>

#include <memory>
#include <string>

namespace mazesolve {
namespace {

constexpr double kCapitalHeight = 0.73;  // of a font's size

Lettering typeset(PangoFontMap* fonts, const char* text, int height, int width) {
  PangoContext* context = pango_font_map_create_context(fonts);
  g_autoptr(PangoLayout) layout = pango_layout_new(context);
  g_object_unref(context);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans");
  pango_font_description_set_absolute_size(font, height / kCapitalHeight * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, width * PANGO_SCALE);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_text(layout, text, -1);
  // English is better than a row of boxes.
  if (pango_layout_get_unknown_glyphs_count(layout) > 0) return {};

  PangoRectangle box;
  pango_layout_get_pixel_extents(layout, nullptr, &box);
  Lettering lettering{box.width, box.height, {}};
  lettering.pixels.resize(static_cast<std::size_t>(box.width) * box.height);
  FT_Bitmap bitmap{};
  bitmap.rows = box.height;
  bitmap.width = box.width;
  bitmap.pitch = box.width;
  bitmap.buffer = lettering.pixels.data();
  bitmap.num_grays = 256;
  bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
  pango_ft2_render_layout(&bitmap, layout, -box.x, -box.y);
  return lettering;
}

}  // namespace

Typesetter translating_typesetter() {
  // The fonts are loaded for the first caption, which most streams never show.
  return [fonts = std::shared_ptr<PangoFontMap>()](std::string_view hint, int height,
                                                   int width) mutable {
    if (!fonts) fonts.reset(pango_ft2_font_map_new(), g_object_unref);
    const std::string english(hint);
    return typeset(fonts.get(), dgettext(GETTEXT_PACKAGE, english.c_str()), height, width);
  };
}

}  // namespace mazesolve
