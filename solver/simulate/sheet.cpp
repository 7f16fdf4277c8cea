// How a sheet looks. Its routes are in routes.cpp.
#include "simulate/sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "simulate/random.hpp"
#include "simulate/weave.hpp"

namespace mazesolve::sim {
namespace {

struct Nib {
  float width;  ///< pitches
  std::array<uchar, 3> ink, paper;
  float grain;
  float wobble;  ///< how far its lines stray, in pitches
};

Nib nib_of(Pen pen) {
  switch (pen) {
    case Pen::kBold:
      return {0.38F, {30, 28, 28}, {232, 236, 238}, 0, 0};
    case Pen::kSketch:
      return {0.07F, {128, 58, 44}, {224, 233, 238}, 0.25F, 0.05F};
    case Pen::kChalk:
      return {0.12F, {232, 236, 236}, {52, 62, 44}, 0.4F, 0.035F};
    default:
      return {0.11F, {38, 34, 34}, {232, 236, 238}, 0, 0};
  }
}

Look with_defaults(Look look, Shape shape) {
  constexpr float kBoldestInTightCells = 0.22F;  // pitches: their narrows are 0.6 wide, not 1
  const bool tight = shape == Shape::kHexagonal || shape == Shape::kTriangular || is_weave(shape);
  const Nib nib = nib_of(look.pen);
  if (look.wall_width <= 0) {
    look.wall_width = tight ? std::min(nib.width, kBoldestInTightCells) : nib.width;
  }
  if (is_weave(shape)) look.mark_width *= kTubeWidth;
  look.ink = look.ink.value_or(cv::Vec3b(nib.ink.data()));
  look.paper = look.paper.value_or(cv::Vec3b(nib.paper.data()));
  return look;
}

/// Bends the maze itself, so that the truth follows the drawn lines.
void wobble(Maze& maze, float reach, unsigned seed) {
  for (Wall& wall : maze.walls) {
    if (wall.line.size() == 2) wall.line.insert(wall.line.begin() + 1, wall.middle());
  }
  const float phase = seeded(seed).uniform(0.F, static_cast<float>(kTurn));
  move_points(maze, [=](cv::Point2f at) {
    // Waves a few pitches long, of unrelated lengths so that they never repeat.
    const float x = std::sin(0.9F * at.x + 1.3F * at.y + phase) + std::sin(3.1F * at.y) / 2;
    const float y = std::sin(1.1F * at.x - 0.7F * at.y + phase) + std::sin(2.7F * at.x) / 2;
    return at + reach * cv::Point2f(x, y);
  });
}

}  // namespace

Sheet::Sheet(const MazeSpec& spec, const Look& look)
    : look_(with_defaults(look, spec.shape)), shape_(spec.shape), maze_(generate(spec)) {
  constexpr float kArrowRoom = 1.8F;     // pitches
  constexpr float kTitleHeight = 0.11F;  // as a share of the maze's longer side
  if (const float reach = nib_of(look.pen).wobble; reach > 0) wobble(maze_, reach, spec.seed);

  maze_.size = maze_.size * pitch();
  const float side = std::max(maze_.size.width, maze_.size.height);
  const float least_margin = maze_.ends == Ends::kArrows ? kArrowRoom * pitch() : wall_width() / 2;
  const float margin = std::ceil(std::max(look.margin * side, least_margin));
  const float header = look.title.empty() ? 0 : std::round(kTitleHeight * side);
  bounds_ = {cv::Point2f(margin, margin + header), maze_.size};
  move_points(maze_, [this](cv::Point2f at) { return bounds_.tl() + at * pitch(); });

  drawing_.size = cv::Size2f(bounds_.br() + cv::Point2f(margin + 1, margin + 1));
  drawing_.paper = look_.paper.value_or(cv::Vec3b());
  drawing_.title = look.title;
  drawing_.title_area = {margin, (margin - least_margin) / 2, bounds_.width, header};
  drawing_.title_color = pen_stroke({}, {}).color;
  for (const Wall& wall : maze_.walls) shares_.push_back(wall.standing ? 1 : 0);
  draw();
}

Stroke Sheet::pen_stroke(cv::Point2f from, cv::Point2f to) const {
  return {.from = from,
          .to = to,
          .width = wall_width(),
          .color = look_.ink.value_or(cv::Vec3b()),
          .grain = nib_of(look_.pen).grain};
}

void Sheet::draw() {
  drawing_.strokes.clear();
  if (is_weave(shape_)) {
    draw_tubes();
  } else {
    for (std::size_t i = 0; i < shares_.size(); ++i) draw_line(maze_.walls[i].line, shares_[i]);
  }
  for (const cv::Point2f centre : maze_.blocks) {
    Stroke& block = drawing_.strokes.emplace_back(pen_stroke(centre, centre));
    block.width += pitch();
    block.block = true;
  }
  if (maze_.ends == Ends::kArrows) draw_arrows();
}

/// An edit is a line across a tube.
void Sheet::draw_tubes() {
  for (const Line& line : tube_lines(maze_, shares_, shape_ == Shape::kRoundWeave)) draw_line(line);
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Wall& wall = maze_.walls[i];
    if (wall.standing && wall.kind != Wall::Kind::kPassage) continue;
    Line bar = wall.line;
    for (cv::Point2f& point : bar) point = wall.middle() + (point - wall.middle()) * kTubeWidth;
    draw_line(bar, shares_[i]);
  }
}

void Sheet::draw_line(Line line, float share) {
  if (share <= 0) return;
  if (share < 1) line = first_part(line, share * length(line));
  for (std::size_t i = 1; i < line.size(); ++i) {
    drawing_.strokes.push_back(pen_stroke(line[i - 1], line[i]));
  }
}

void Sheet::draw_arrows() {
  constexpr float kNear = 0.45F;  // pitches from the opening
  constexpr float kFar = 1.45F;
  constexpr float kBarb = 0.24F;
  constexpr float kWidth = 0.09F;
  for (const Wall& wall : maze_.walls) {
    if (wall.standing || wall.other != kOutside) continue;
    const cv::Point2f opening = wall.middle();
    const cv::Point2f cell = maze_.cells[wall.cell];
    const cv::Point2f out = (opening - cell) * (pitch() / distance(opening, cell));
    const cv::Point2f across(-out.y, out.x);
    const bool enters = distance(opening, start()) < distance(opening, goal());
    const cv::Point2f tip = opening + out * (enters ? kNear : kFar);
    const cv::Point2f back = enters ? out : -out;
    for (const cv::Point2f arm :
         {back * (kFar - kNear), (back + across) * kBarb, (back - across) * kBarb}) {
      drawing_.strokes.emplace_back(pen_stroke(tip, tip + arm)).width = kWidth * pitch();
    }
  }
}

std::vector<Stroke> Sheet::overlay() const {
  std::vector<Stroke> strokes = added_;
  if (maze_.ends == Ends::kMarks) {
    const cv::Vec3b red(44, 40, 214);  // as felt pens give them
    const cv::Vec3b green(66, 170, 36);
    const float width = look_.mark_width * pitch();
    strokes.push_back({.from = goal(), .to = goal(), .width = width, .color = red});
    if (!robot_)
      strokes.push_back({.from = start(), .to = start(), .width = width, .color = green});
  }
  if (robot_) strokes.append_range(strokes_of(*robot_, start(), pitch()));
  return strokes;
}

cv::Mat3b Sheet::picture() const {
  cv::Mat4b canvas;
  paint(drawing_, 1, canvas);
  for (const Stroke& stroke : overlay()) paint(stroke, 1, canvas);
  cv::Mat3b picture;
  cv::cvtColor(canvas, picture, cv::COLOR_BGRA2BGR);
  return picture;
}

cv::Mat1b Sheet::wall_mask() const {
  Sheet walls = *this;
  walls.maze_.ends = Ends::kNone;
  for (float& share : walls.shares_) share = std::floor(share);
  walls.draw();
  cv::Mat4b canvas = cv::Mat4b::zeros(size());
  for (const auto* strokes : {&walls.drawing_.strokes, &walls.added_}) {
    for (Stroke stroke : *strokes) {
      stroke.color = cv::Vec3b::all(255);
      stroke.grain = 0;
      // At least a pixel and a half wide, so that no diagonal step slips through a hairline.
      stroke.width = std::max(stroke.width, 1.5F);
      paint(stroke, 1, canvas, 0.01F);
    }
  }
  cv::Mat1b mask;
  cv::extractChannel(canvas, mask, 0);
  return mask > 0;
}

cv::Mat1b Sheet::inside_mask() const {
  cv::Mat1b mask = cv::Mat1b::zeros(size());
  cv::fillPoly(mask, std::vector<cv::Point>(maze_.outline.begin(), maze_.outline.end()), 255);
  return mask;
}

void Sheet::set_wall(int wall, bool standing) {
  set_wall_share(wall, standing ? 1 : 0);
}

void Sheet::set_wall_share(int wall, float share) {
  shares_.at(wall) = share;
  maze_.walls[wall].standing = share >= 1;
  draw();
}

void Sheet::add(const Stroke& barrier) {
  added_.push_back(barrier);
}

}  // namespace mazesolve::sim
