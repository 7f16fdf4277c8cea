#include "examples/kiosk/visitor.hpp"

#include <algorithm>
#include <csignal>
#include <format>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <ranges>

#include "examples/media.hpp"
#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

const Words kNames = {"#stage",         "#hint",        "#show-me",   "#again",    "#new-maze",
                      "#camera",        "#snapshot",    "#searches",  "#zoom",     "#speed",
                      "#draw",          "#erase",       "#back",      "#bfs",      "#morphology",
                      "#erase.chosen",  "#draw.chosen", ".no-camera", ".no-maze",  ".no-ends",
                      ".ready",         ".playing",     ".finished",  ".revealed", ".unsolvable",
                      ".demonstration", ".choose",      ".search",    ".tool"};

cv::Vec3b color_of(const std::string& name) {
  const auto index = std::ranges::find(kNames, name) - kNames.begin();
  ck_assert_msg(index < std::ssize(kNames), "%s has no colour", name.c_str());
  return {90, 1, static_cast<uchar>(100 + 4 * index)};
}

std::string style_sheet() {
  std::string rules = "#stage { padding: 1px; }\n";
  for (const std::string& name : kNames) {
    const cv::Vec3b rgb = color_of(name);
    rules += std::format("#layout {} {{ background: rgb({}, {}, {}); }}\n", name, rgb[0], rgb[1],
                         rgb[2]);
  }
  return rules;
}

cv::Rect find_color(const cv::Mat3b& picture, const cv::Vec3b& rgb) {
  constexpr int kStray = 100;  // pixels that have the colour by chance
  cv::Mat1b matches;
  cv::inRange(picture, rgb, rgb, matches);
  return cv::countNonZero(matches) > kStray ? cv::boundingRect(matches) : cv::Rect();
}

/// How much greener than red it is round `point`.
double greenness(const cv::Mat3b& picture, cv::Point point) {
  const cv::Rect near(point - cv::Point(12, 12), cv::Size(25, 25));
  const cv::Scalar rgb = cv::mean(picture(near & cv::Rect({}, picture.size())));
  return rgb[1] - rgb[0];
}

}  // namespace

Visitor::Visitor(const std::string& keys, const Words& options, cv::Size size, Hand hand)
    : screen(size, hand) {
  write_file("style.css", style_sheet());
  write_file("kiosk.ini", "[kiosk]\nstyle = style.css\n" + keys);
  kiosk.emplace(Words{g_getenv("MAZESOLVE_KIOSK"), "--config", "kiosk.ini"} + options);
  wait_for("#stage");
}

Visitor::~Visitor() {
  kiosk->signal(SIGTERM);
  const Outcome outcome = kiosk->wait();
  ck_assert_msg(outcome.status == 0 && !contains(outcome.err, "CRITICAL") &&
                    !contains(outcome.err, "Gtk-WARNING"),
                "%d: %.900s", outcome.status, outcome.err.c_str());
}

cv::Rect Visitor::place_of(const std::string& name) const {
  return find_color(screen.picture(), color_of(name));
}

void Visitor::wait_for(const std::string& name) const {
  wait_until((name + " shows").c_str(), [&] {
    ck_assert_msg(!contains(kiosk->err(), "mazesolve-kiosk: "), "%.900s", kiosk->err().c_str());
    return !place_of(name).empty();
  });
}

void Visitor::wait_for_video() const {
  wait_until("the video shows", [&] {
    const cv::Mat3b shown = stage();
    return std::ranges::any_of(shown, [](const cv::Vec3b& rgb) { return rgb[1] > 150; });
  });
}

void Visitor::press(const std::string& name) {
  wait_for(name);
  const cv::Rect place = place_of(name);
  screen.tap((place.tl() + place.br()) / 2);
}

cv::Mat3b Visitor::stage() const {
  const cv::Mat3b picture = screen.picture();
  return picture(find_color(picture, color_of("#stage")));
}

/// The goal's mark is red too, but small.
bool Visitor::sees_path() const {
  const cv::Mat3b shown = stage();
  cv::Mat1b red;
  cv::inRange(shown, cv::Vec3b(225, 0, 0), cv::Vec3b(255, 50, 50), red);
  const cv::Rect reach = cv::boundingRect(red);
  return std::max(reach.width, reach.height) > std::min(shown.cols, shown.rows) / 5;
}

std::vector<cv::Point> Visitor::find_way() const {
  cv::Mat3b shown;
  Result result;
  wait_until("a maze can be solved", [&] {
    shown = stage();
    cv::Mat3b bgr;
    cv::cvtColor(shown, bgr, cv::COLOR_RGB2BGR);
    result = Solver().process(wrap(bgr));
    return result.state == State::kSolved;
  });
  constexpr double kStride = 6;  // pixels between a finger's events
  std::vector<cv::Point> way;
  for (const auto& [from, to] : result.path | std::views::pairwise) {
    const cv::Point2d leg(to.x - from.x, to.y - from.y);
    const int steps = cvCeil(cv::norm(leg) / kStride);
    for (int step = 0; step <= steps && steps > 0; ++step) {
      const cv::Point point = cv::Point2d(from.x, from.y) + leg * step / steps;
      if (way.empty() || cv::norm(point - way.back()) > kStride / 2) way.push_back(point);
    }
  }
  if (greenness(shown, way.front()) < greenness(shown, way.back())) std::ranges::reverse(way);
  const cv::Point corner = place_of("#stage").tl();
  for (cv::Point& point : way) point += corner;
  return way;
}

}  // namespace mazesolve::test
