#include "draw/search_display.hpp"

#include <algorithm>
#include <string>

#include "draw/text.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

constexpr Argb kExploredColor = 0xff1060ff;
constexpr Argb kStartWaveColor = 0xff00b030;
constexpr Argb kGoalWaveColor = 0xffff3030;
constexpr Argb kBranchColor = 0xffff8c00;
constexpr Argb kFrontierColor = 0xfffff000;
constexpr Argb kLabelPlateColor = 0xc8ffffff;

// Opacities of the explored area, out of 255: at the root, and where the cost is greatest.
constexpr float kNearShade = 55;
constexpr float kFarShade = 165;
constexpr int kBranchShade = 170;

// Whether something that happens at `step`, or never if that is -1, is among those revealed.
bool happened(int step, int revealed) {
  return static_cast<unsigned>(step) < static_cast<unsigned>(revealed);
}

// The loops over a row are kept simple enough for the compiler to vectorise.

void shade_explored(const Trace& trace, int y, int revealed, float shade_per_cost,
                    std::uint8_t* out) {
  const int width = trace.reached.cols;
  const int* reached = trace.reached[y];
  if (trace.cost.empty()) {
    std::fill_n(out, width, static_cast<std::uint8_t>(kNearShade));
  } else {
    std::transform(trace.cost[y], trace.cost[y] + width, out, [=](float cost) {
      return static_cast<int>(kNearShade + cost * shade_per_cost);
    });
  }
  for (int x = 0; x < width; ++x) out[x] &= happened(reached[x], revealed) ? 255 : 0;
}

// Moves the goal's wave, or the current branch, from `first` to `second`.
void split(const Trace& trace, int y, int revealed, std::uint8_t* first, std::uint8_t* second) {
  const int width = trace.reached.cols;
  if (!trace.from_goal.empty()) {
    std::transform(
        first, first + width, trace.from_goal[y], second,
        [](std::uint8_t shade, std::uint8_t from_goal) { return from_goal != 0 ? shade : 0; });
  } else {
    std::transform(first, first + width, trace.abandoned[y], second,
                   [=](std::uint8_t shade, int step) {
                     return (shade != 0 ? kBranchShade : 0) & (happened(step, revealed) ? 0 : 255);
                   });
  }
  for (int x = 0; x < width; ++x) first[x] &= second[x] == 0 ? 255 : 0;
}

// Brightens what happened in the last `depth` steps, the latest most.
void add_frontier(const int* steps, int width, int revealed, int depth, std::uint8_t* out) {
  const int oldest = std::max(revealed - depth, 0);
  const auto gain = static_cast<std::int16_t>(255 / depth);
  for (int x = 0; x < width; ++x) {
    const int shade = static_cast<std::int16_t>(steps[x] - revealed + depth + 1) * gain;
    out[x] |= steps[x] >= oldest && steps[x] < revealed ? shade : 0;
  }
}

std::string to_text(float cost) {
  constexpr int kLongest = 9999;  // what a corridor has room for
  const int whole = cvRound(cost);
  return whole <= kLongest ? std::to_string(whole) : std::to_string(whole / 1000) + 'k';
}

}  // namespace

void SearchDisplay::draw_area(Canvas& canvas, Viewport& viewport, const Scene& scene) {
  const int revealed = std::clamp(scene.revealed_steps, 0, scene.trace->steps);
  const bool is_new = trace_ != scene.trace;
  if (is_new) {
    trace_ = scene.trace;
    double greatest = 0;
    if (!trace_->cost.empty()) cv::minMaxIdx(trace_->cost, nullptr, &greatest);
    greatest_cost_ = std::max(static_cast<float>(greatest), 1.F);
    label_height_ = 0;
  }
  if (is_new || revealed != revealed_) {
    revealed_ = revealed;
    reveal(scene);
  }
  const bool two_waves = !trace_->from_goal.empty();
  const std::array colors{two_waves ? kStartWaveColor : kExploredColor,
                          two_waves ? kGoalWaveColor : kBranchColor, kFrontierColor};
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    viewport.tint(canvas, layers_.at(i).mask, layers_.at(i).area, colors.at(i));
  }
}

void SearchDisplay::reveal(const Scene& scene) {
  constexpr int kDeepestFrontier = 32;    // steps
  constexpr int kFrontiersPerTrace = 16;  // so that a short search is not all frontier
  const Trace& trace = *trace_;
  const int width = trace.reached.cols;
  const bool has_two = !trace.from_goal.empty() || !trace.abandoned.empty();
  const bool running = revealed_ < trace.steps;
  const int depth = std::clamp(
      std::min(cvRound(scene.floor->pitch), trace.steps / kFrontiersPerTrace), 1, kDeepestFrontier);
  auto& [first, second, frontier] = layers_;
  first.mask.create(trace.reached.size());
  if (has_two) second.mask.create(trace.reached.size());
  if (running) frontier.mask.create(trace.reached.size());
  for (int y = 0; y < trace.reached.rows; ++y) {
    shade_explored(trace, y, revealed_, (kFarShade - kNearShade) / greatest_cost_, first.mask[y]);
    if (has_two) split(trace, y, revealed_, first.mask[y], second.mask[y]);
    if (!running) continue;
    std::fill_n(frontier.mask[y], width, 0);
    add_frontier(trace.reached[y], width, revealed_, depth, frontier.mask[y]);
    if (!trace.abandoned.empty())
      add_frontier(trace.abandoned[y], width, revealed_, depth, frontier.mask[y]);
  }
  first.area = first.mask.empty() ? cv::Rect() : cv::boundingRect(first.mask);
  second.area = has_two ? cv::boundingRect(second.mask) : cv::Rect();
  frontier.area = running ? cv::boundingRect(frontier.mask) : cv::Rect();
}

// In every other cell of a lattice, the reached pixel that is furthest from the walls.
void SearchDisplay::choose_labels(const Scene& scene) {
  constexpr float kLeastClearance = 0.4F;  // corridors
  constexpr float kLabelReach = 0.6F;      // likewise, from its middle
  const Floor& floor = *scene.floor;
  cv::Mat1b route(floor.walls.size(), 0);
  if (scene.route) {
    const std::vector<cv::Point> pixels(scene.route->begin(), scene.route->end());
    cv::polylines(route, pixels, false, 255);
  }
  labels_.clear();
  const cv::Mat1s clearance = floor.clearance.steps.empty()
                                  ? distances_to(floor.walls, cvRound(floor.reach())).steps
                                  : floor.clearance.steps;
  const int side = cvCeil(floor.pitch);
  for (int y = side / 2; y + side <= clearance.rows; y += 2 * side) {
    for (int x = side / 2; x + side <= clearance.cols; x += 2 * side) {
      const cv::Rect cell(x, y, side, side);
      double most = 0;
      cv::Point at;
      cv::minMaxLoc(clearance(cell), nullptr, &most, nullptr, &at, trace_->reached(cell) >= 0);
      if (most / Distances::kStepsPerPixel < kLeastClearance * floor.corridor_width()) continue;
      at += cell.tl();
      labels_.push_back({at, any_near(route, at, kLabelReach * floor.corridor_width())});
    }
  }
}

void SearchDisplay::draw_costs(Canvas& canvas, const Pose& pose, const Scene& scene) {
  constexpr float kDigitsPerCorridor = 4;  // a digit is about as wide as it is tall
  constexpr int kSmallest = 8;             // pixels of height
  constexpr int kLargest = 24;
  const float corridor = scene.floor->corridor_width() * pose.scale_at(scene.middle());
  const float wanted = std::min<float>(corridor / kDigitsPerCorridor, kLargest);
  if (!(wanted >= kSmallest) || trace_->cost.empty()) return;
  if (label_height_ == 0) choose_labels(scene);
  if (std::abs(wanted - static_cast<float>(label_height_)) > 1) {
    label_height_ = cvRound(wanted);
    for (Label& label : labels_) label.lettering.release();
  }

  const auto height = static_cast<float>(label_height_);
  const auto for_each_shown = [&](auto visit) {
    for (Label& label : labels_) {
      const cv::Point2f centre = pose.to_frame(label.at);
      if (!happened(trace_->reached(label.at), revealed_) ||
          (label.on_route && revealed_ == trace_->steps) ||
          !cv::Rect2f(canvas.area()).contains(centre))
        continue;
      if (label.lettering.empty()) {
        label.lettering =
            letter(to_text(trace_->cost(label.at)), label_height_, canvas.frame().pixel_aspect);
      }
      visit(centre, label.lettering);
    }
  };
  plates_.clear();
  for_each_shown([&](cv::Point2f centre, const cv::Mat1b& lettering) {
    const cv::Point2f half(std::max(static_cast<float>(lettering.cols) - height, 0.F) / 2, 0);
    plates_.push_back({centre - half, centre + half});
  });
  constexpr float kPlateHeight = 1.6F;  // times the lettering's
  canvas.stroke(plates_, kPlateHeight * height, kLabelPlateColor);
  for_each_shown([&](cv::Point2f centre, const cv::Mat1b& lettering) {
    canvas.fill(lettering, cv::Point(centre) - cv::Point(lettering.size() / 2), kBlack);
  });
}

}  // namespace mazesolve
