#include "simulate/training/signs.hpp"

#include <algorithm>
#include <optional>

#include "mask/morphology.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// Pixels across: a mark's label has a few samples, however small the mark.
constexpr float kSmallestLabel = 7;

enum class Sign { kSpot, kLetter, kWord, kArrow, kFigure, kCounter, kNone, kBar };

/// Where one end's sign goes.
struct Site {
  cv::Point2f at;
  cv::Point2f outward;  ///< through the door; zero in a cell
  bool is_start = false;
  float room = 0;  ///< across the chamber that it is in, if it is in one

  [[nodiscard]] bool at_door() const { return outward != cv::Point2f(); }
};

/// Paints both ends in one manner, which it draws at the start.
class SignPainter {
 public:
  SignPainter(const Layout& layout, const WallStyle& style, bool green_and_red, Canvas& canvas)
      : canvas_(canvas),
        dice_(canvas.dice),
        style_(style),
        corridor_((layout.rectilinear
                       ? std::max(layout.narrowest, std::min(0.85F, 2.5F * layout.narrowest))
                       : layout.narrowest) -
                  style.width),
        corridor_pixels_(corridor_ * pitch_in_pixels(layout, canvas)),
        font_(dice_.among(canvas.assets.fonts)),
        by_hand_(layout.medium == Medium::kHand),
        fine_(layout.bounds.width > 12),
        green_and_red_(green_and_red) {}

  void paint(Sign sign, const Site& site) {
    room_ = std::max(site.room, corridor_);
    if (site.room > 0 && sign != Sign::kNone) {
      if (dice_.chance(0.4)) {  // on a panel
        Stencil panel = canvas_.stencil();
        panel.box(padded({site.at, site.at}, room_ * dice_.real(0.3, 0.45)));
        canvas_.fill(panel, colour_on(style_.floor, dice_));
        if (dice_.chance(0.35)) canvas_.fill(panel.coverage(), photograph(canvas_));
        canvas_.label(Label::kMark, panel);
      }
      sign = dice_.among({sign, Sign::kWord, Sign::kFigure});
    }
    switch (sign) {
      case Sign::kSpot:
        return paint_spot(site);
      case Sign::kLetter:
        return paint_lettering(site, kLetters.at(wording_ % kLetters.size()));
      case Sign::kWord:
        return paint_lettering(site, kWords.at(wording_ % kWords.size()));
      case Sign::kArrow:
        return paint_arrow(site);
      case Sign::kFigure:
        return paint_figure(site);
      case Sign::kCounter:
        return paint_counter(site);
      case Sign::kBar:
        return paint_bar(site);
      case Sign::kNone:;
    }
  }

 private:
  using Pair = std::array<const char*, 2>;
  static constexpr std::array<Pair, 8> kLetters{{{"S", "E"},
                                                 {"S", "E"},
                                                 {"S", "F"},
                                                 {"S", "F"},
                                                 {"S", "G"},
                                                 {"O", "X"},
                                                 {"A", "B"},
                                                 {"S", "X"}}};
  static constexpr std::array<Pair, 14> kWords{{{"START HERE", "END HERE"},
                                                {"start", "end"},
                                                {"Enter", "Exit"},
                                                {"ENTRY", "EXIT"},
                                                {"START", "END"},
                                                {"START", "END"},
                                                {"START", "FINISH"},
                                                {"START", "FINISH"},
                                                {"Start", "End"},
                                                {"Start", "Finish"},
                                                {"start", "finish"},
                                                {"IN", "OUT"},
                                                {"START", "GOAL"},
                                                {"enter", "exit"}}};

  [[nodiscard]] Colour colour_for(const Site& site, bool plain) {
    if (green_and_red_) {
      const cv::Vec3f drawn{site.is_start ? dice_.real(85, 160) : dice_.real(-20, 12),
                            dice_.real(0.5, 1), dice_.real(site.is_start ? 0.22 : 0.45, 1)};
      return hsv(drawn[0], drawn[1], drawn[2]);
    }
    if (plain) return style_.ink;
    const Colour colour = colour_on(style_.floor, dice_);
    return brightness(style_.floor) > 150 && dice_.chance(0.3)
               ? Colour(colour * dice_.real(0.4, 0.8))
               : colour;
  }

  [[nodiscard]] float enlargement() const { return fine_ ? scale_ : 1; }

  void label(const Site& site, const Stencil& shape, bool directed) {
    canvas_.label(Label::kMark, shape);
    if (directed) canvas_.label(site.is_start ? Label::kStart : Label::kGoal, shape);
  }

  void label(const Site& site, cv::Point2f from, cv::Point2f to, float width, bool directed) {
    label(site, canvas_.stencil().line(from, to, width, false, kSmallestLabel), directed);
  }

  [[nodiscard]] cv::Point2f centre_for(const Site& site, float width) {
    if (site.at_door())
      return site.at +
             site.outward * (offset_ < 0.4F ? offset_ - 0.4F : offset_ - 0.4F + width / 2);
    return site.at + dice_.jitter(std::max(room_ - width, 0.F) / 5);
  }

  void paint_spot(const Site& site) {
    const bool fills_cell = shape_ == 1 && size_ > 0.7F;
    const float width = room_ * (fills_cell ? 1 : size_);
    const cv::Point2f centre = fills_cell && offset_ < 0.7F ? site.at : centre_for(site, width);
    Stencil spot = canvas_.stencil();
    if (shape_ == 0) spot.disc(centre, width);
    if (shape_ == 1) spot.box(padded({centre, centre}, width / 2));
    if (shape_ == 2)
      spot.polygon(star(centre, dice_.direction() * (width * 0.55F), dice_.whole(3, 6),
                        dice_.among({0.45F, 1.F})));
    if (shape_ == 3) {  // scribbled
      for (int i = 0; i < 9; ++i) {
        spot.line(centre + dice_.direction() * (0.4F * width), centre + dice_.jitter(0.2 * width),
                  0.25F * width);
      }
    }
    const Colour colour = colour_for(site, plain_ && size_ < 0.7F);
    canvas_.fill(spot, colour, dice_.real(0.75, 1));
    if (ringed_) {  // outlined, hollow, or with a letter on it
      const Colour inner = dice_.chance(0.5) ? style_.floor : mix(colour, any_colour(dice_), 0.5F);
      if (dice_.chance(0.6))
        canvas_.fill(canvas_.stencil().disc(centre, width * dice_.real(0.4, 0.8)), inner);
      if (dice_.chance(0.5)) {
        canvas_.fill(canvas_.stencil().stamp(lettering(font_, site.is_start ? "S" : "F"),
                                             {centre, 0.55F * width}),
                     ink_on(colour, dice_));
      }
    }
    label(site, centre, centre, width, green_and_red_);
  }

  void paint_lettering(const Site& site, const Pair& pair) {
    // A title or a name may stand beside a door too, and says nothing.
    const bool other_words = site.at_door() && dice_.chance(0.2);
    const cv::Mat1b text = lettering(font_, other_words ? draw_words(dice_.whole(2, 12), dice_)
                                                        : pair.at(site.is_start ? 0 : 1));
    const float aspect = static_cast<float>(text.cols) / static_cast<float>(text.rows);
    const bool outside = site.at_door() && (aspect > 1.5F || offset_ > 0.4F);
    const float height = outside ? enlargement() * dice_.log(0.35, 1.3)
                                 : room_ * dice_.real(0.55, 0.9) / std::max(aspect, 1.F);
    const cv::Point2f along =
        by_hand_ ? cv::Point2f(heading(dice_.normal(0.1))) : cv::Point2f(1, 0);
    const float reach = height * (std::abs(site.outward.x) * aspect + std::abs(site.outward.y)) / 2;
    const cv::Point2f centre =
        outside ? site.at + site.outward * (reach + beyond_ + enlargement() * dice_.real(0.1, 0.6))
                : centre_for(site, room_);
    canvas_.fill(canvas_.stencil().stamp(text, {centre, height, along}), colour_for(site, plain_));
    const cv::Point2f half = along * (std::max(aspect - 1, 0.F) * height / 2);
    label(site, centre - half, centre + half, 1.2F * height, !other_words);
  }

  void paint_arrow(const Site& site) {
    if (!site.at_door()) return paint_spot(site);
    const float span = (0.5F + 1.5F * size_ * size_) * (offset_ > 0.5F ? enlargement() : 1);
    const cv::Point2f near = site.at + site.outward * (offset_ * 1.5F - 0.7F);
    const float slant = offset_ > 0.6F && dice_.chance(0.25) ? dice_.real(-1, 1) : 0;
    const cv::Point2f out = (site.outward + across(site.outward) * slant) / std::hypot(1.F, slant);
    const cv::Point2f far = near + out * span;
    const cv::Point2f tip = site.is_start ? near : far;
    const cv::Point2f back = site.is_start ? out : -out;
    const float barb =
        std::min(span * dice_.real(0.18, 0.45), offset_ < 0.45F ? 0.5F * room_ : enlargement());
    const float shaft = std::min(barb * (ringed_ ? 0.9F : dice_.real(0.2, 0.5)), 0.3F);
    const Line head{tip + (back * 1.4F + across(back)) * barb, tip,
                    tip + (back * 1.4F - across(back)) * barb};
    Stencil arrow = canvas_.stencil();
    if (shape_ != 2) arrow.line(tip + back * barb, tip + back * span, shaft);
    shape_ == 0 && !ringed_ ? arrow.polyline(head, shaft).line(tip, tip + back * barb, shaft)
                            : arrow.polygon(head);
    if (ringed_)
      canvas_.fill(local_max(arrow.coverage(), 1), style_.ink, dice_.real(0, 1));  // outlined
    canvas_.fill(arrow, colour_for(site, plain_));
    label(site, tip + back * (barb / 2), tip + back * (shape_ == 2 ? barb : span - barb / 2),
          2 * barb, true);
    beyond_ = std::max((far - site.at).dot(site.outward), 0.F);
    if (worded_) paint_lettering(site, kWords.at(wording_ % kWords.size()));
  }

  void paint_figure(const Site& site) {
    const float height = site.at_door() ? std::sqrt(enlargement()) * dice_.log(0.8, 3.5)
                                        : room_ * dice_.real(0.75, 1.1);
    const cv::Point2f centre = site.at + site.outward * (height * dice_.real(0.35, 0.7));
    canvas_.draw_figure({centre, height});
    label(site, centre, centre, 0.7F * height, false);
  }

  /// A coloured line across a door.
  void paint_bar(const Site& site) {
    const cv::Point2f half = across(site.outward) * dice_.real(0.45, 0.8);
    const float width = std::max(style_.width, dice_.real(0.15, 0.4));
    const cv::Point2f centre = site.at + site.outward * dice_.real(0, width / 2);
    canvas_.fill(canvas_.stencil().line(centre - half, centre + half, width),
                 green_and_red_ ? colour_for(site, false) : vivid_colour(dice_));
    label(site, centre - half / 2, centre + half / 2, width, green_and_red_);
  }

  /// A ball, a coin, a robot or a coded tag.
  void paint_counter(const Site& site) {
    const float width = room_ * std::min(size_, 0.75F);
    const cv::Point2f centre = centre_for(site, width);
    if (dice_.chance(0.25)) {
      paint_fiducial(centre, width * 0.8F, canvas_);
      return label(site, centre, centre, width, false);
    }
    Stencil body = canvas_.stencil();
    body.line(centre, centre + dice_.direction() * 0.01F, width, dice_.chance(0.3));
    const float pixels = std::max(width * canvas_.view.scale_at(centre), 2.F);
    canvas_.cast_shadow(body.coverage(), dice_.jitter(0.15 * pixels), 0.1F * pixels, 0.5F);
    const Colour colour = colour_for(site, false);
    const float depth = dice_.log(0.03, 0.5);
    canvas_.fill(body.coverage(), material(canvas_.view.size, colour, depth, pixels, dice_));
    canvas_.fill(canvas_.stencil().disc(centre + dice_.jitter(0.1 * width), width / 4),
                 Colour::all(255), dice_.real(0, 0.9));
    label(site, centre, centre, width, green_and_red_);
  }

  Canvas& canvas_;
  Dice& dice_;
  const WallStyle& style_;
  float corridor_;  ///< its width
  float corridor_pixels_;
  float room_ = 0;  ///< for the present sign
  const Font& font_;
  bool by_hand_;
  bool fine_;
  bool green_and_red_;
  bool plain_ = dice_.chance(0.5);  ///< in the walls' ink
  bool ringed_ = dice_.chance(0.2);
  bool worded_ = dice_.chance(0.25);
  int shape_ = dice_.weighted({5, 2.5, 1, by_hand_ ? 4. : 0.3});
  unsigned wording_ = dice_.random.next();
  /// Of the corridor. In a wide one a much smaller sign still shows.
  float size_ = dice_.chance(0.25)
                    ? std::min(0.5F, std::max(dice_.real(0.12, 0.3), 3.5F / corridor_pixels_))
                    : dice_.real(0.3, 1);
  float offset_ = dice_.real(0, 1);  ///< from just within a door to well outside it
  /// Beside a fine maze, a sign is as large as beside a coarse one.
  float scale_ = dice_.chance(0.3) ? dice_.log(1.3, 3.2) : 1;
  float beyond_ = 0;  ///< how far an arrow reaches out from the door
};

}  // namespace

void paint_signs(const Layout& layout, const WallStyle& style, const std::vector<int>& cells,
                 Signage signage, Canvas& canvas) {
  Dice& dice = canvas.dice;
  for (const cv::Rect2f& bay : layout.bays) {
    const float height = std::min(bay.width, bay.height) * dice.real(0.65, 1.05);
    const cv::Point2f centre = centre_of(bay) + dice.jitter(0.2);
    canvas.draw_figure({centre, height});
    canvas.label(Label::kMark, canvas.stencil().disc(centre, 0.7F * height));
  }
  if (!layout.bays.empty()) return;
  const bool built = layout.medium == Medium::kBuilt;
  const bool lettered = signage == Signage::kLettered;
  const auto draw_at_door = [&] {
    if (lettered) return static_cast<Sign>(dice.weighted({3, 12, 35, 44, 6}));
    return static_cast<Sign>(built || signage == Signage::kSparing
                                 ? dice.weighted({1, 0, 0, 0.3, 0, 1, 8})
                                 : dice.weighted({16, 5, 10, 22, 12, 1, 31, 4}));
  };
  const auto draw_in_cell = [&] {
    if (lettered) return static_cast<Sign>(dice.weighted({8, 55, 28, 0, 6, 3}));
    return static_cast<Sign>(built ? dice.weighted({38, 2, 2, 0, 4, 37, 17})
                                   : dice.weighted({54, 17, 9, 0, 9, 6, 5}));
  };
  const Sign at_door = draw_at_door();
  const Sign in_cell = draw_in_cell();
  std::optional<SignPainter> painter;
  for (std::size_t end = 0; end < std::max(cells.size(), layout.doors.size()); ++end) {
    const bool is_start = end % 2 == 0;
    if (is_start) painter.emplace(layout, style, !lettered && dice.chance(0.36), canvas);
    if (end < layout.doors.size()) {
      const int door = layout.doors[end];
      painter->paint(end < 2 ? at_door : draw_at_door(),
                     {layout.maze.walls[door].middle(), layout.outward(door), is_start});
    } else if (cells[end] != layout.centre || dice.chance(0.7)) {
      painter->paint(end < 2 ? in_cell : draw_in_cell(),
                     {layout.maze.cells[cells[end]],
                      {},
                      is_start,
                      cells[end] == layout.centre ? 1.2F * layout.room : 0});
    }
  }
}

}  // namespace mazesolve::sim
