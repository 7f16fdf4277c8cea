// Every simulated scene, frame by frame.

#include "rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using sim::Ends;
using sim::Pen;
using sim::Shape;

struct Kind {
  Shape shape;
  Ends ends;
  Pen pen;
};
constexpr std::array<Kind, 4> kKinds{{{Shape::kSquare, Ends::kOpenings, Pen::kPrint},
                                      {Shape::kCircular, Ends::kMarks, Pen::kSketch},
                                      {Shape::kSquare, Ends::kMarks, Pen::kChalk},
                                      {Shape::kHexagonal, Ends::kOpenings, Pen::kPrint}}};

START_TEST(shows_the_right_route_or_none_in_every_frame) {
  const sim::SceneInfo& scene = sim::scenes()[_i];
  const Kind& kind = kKinds[_i % kKinds.size()];
  const sim::Clip clip(scene.name,
                       {.shape = kind.shape, .cells = 10, .seed = 40U + _i, .ends = kind.ends},
                       {480, 360}, {.pen = kind.pen});
  Rig rig{sim::Sheet()};
  bool always_clear = !scene.edits;
  unsigned expanded = 0;
  for (int i = 0; i < clip.frames(); ++i) {
    const sim::Moment moment = clip.at(i);
    const Result& result = rig.show(*moment.sheet, moment.shot);
    const sim::Verdict verdict = sim::assess(moment, result.path);
    ck_assert_msg(verdict == sim::Verdict::kRight, "%s, frame %d: %s (%s)", scene.name, i,
                  name(verdict).data(), name(result.state).data());
    always_clear &= moment.expect == sim::Expect::kRoute;
    expanded += i > 0 ? result.expanded : 0;
  }
  if (always_clear) {
    ck_assert_msg(expanded == 0, "%s: searched again", scene.name);
    ck_assert_uint_eq(rig.result.maze_id, 1);
    ck_assert_uint_eq(rig.result.route_id, 1);
  }
}
END_TEST

START_TEST(the_path_stays_on_the_paper) {
  const sim::Clip clip("handheld");
  Rig rig{sim::Sheet()};
  std::vector<cv::Point2f> before;
  for (int i = 0; i < 30; ++i) {
    const sim::Moment moment = clip.at(i);
    const sim::Projection projection(*moment.sheet, moment.shot);
    std::vector<cv::Point2f> now;
    for (const Point point : rig.show(*moment.sheet, moment.shot).path) {
      now.push_back(projection.to_sheet(as_cv(point)));
    }
    ck_assert(!now.empty());
    if (now.size() == before.size()) {
      const double moved = cv::norm(now, before) / std::sqrt(now.size());
      ck_assert_double_lt(moved * projection.scale_at(now.front()), 0.15);
    } else {
      ck_assert_int_le(i, 1);
    }
    before = now;
  }
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("scenes", {{shows_the_right_route_or_none_in_every_frame,
                               static_cast<int>(mazesolve::sim::scenes().size())},
                              {the_path_stays_on_the_paper}});
}
