#include "simulate/training/canvas.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "image/pose.hpp"
#include "simulate/paint.hpp"

namespace mazesolve::sim {
namespace {

cv::Rect whole(const View& view) {
  return {{}, view.size};
}

/// `shape` as it lies at `place`, within `area` of the picture, which is set.
cv::Mat placed(cv::Mat shape, const Place& place, const View& view, cv::Rect& area) {
  const float aspect = static_cast<float>(shape.cols) / static_cast<float>(shape.rows);
  const cv::Point2f right = place.along * (aspect * place.height / 2);
  const cv::Point2f down = across(place.along) * (place.height / 2);
  const Line to{view(place.centre - right - down), view(place.centre + right - down),
                view(place.centre + right + down), view(place.centre - right + down)};
  area = cv::boundingRect(to) & whole(view);
  if (area.empty()) return {};
  const cv::Size shown(cvCeil(distance(to[0], to[1])) + 1, cvCeil(distance(to[0], to[3])) + 1);
  if (shown.height < shape.rows && shown.width < shape.cols) {
    cv::resize(shape, shape, shown, 0, 0, cv::INTER_AREA);
  }
  const auto from = corners_of({{-0.5F, -0.5F}, cv::Size2f(shape.size())});
  cv::Mat result;
  cv::warpPerspective(
      shape, result,
      scaling(1, 1, -area.tl()) * cv::Matx33d(cv::getPerspectiveTransform(from.data(), to.data())),
      area.size());
  return result;
}

template <typename Source>
void blend(cv::Mat4b& picture, const cv::Mat1b& coverage, cv::Rect area, float opacity,
           Source source) {
  const int gain = cvRound(opacity * 257);
  for (int y = area.y; y < area.br().y; ++y) {
    for (int x = area.x; x < area.br().x; ++x) {
      const int share = (coverage(y, x) * gain + 128) >> 8;
      if (share == 0) continue;
      cv::Vec4b& pixel = picture(y, x);
      const uchar* colour = source(y, x);
      for (int c = 0; c < 3; ++c) {
        pixel[c] = static_cast<uchar>((pixel[c] * (256 - share) + colour[c] * share + 128) >> 8);
      }
    }
  }
}

cv::Mat4b plain_figure(Dice& dice) {
  cv::Mat4b figure(64, 64, cv::Vec4b());
  for (int i = 0; i < 7; ++i) {
    const Colour colour = any_colour(dice);
    cv::circle(figure, dice.within({16, 16, 32, 32}), dice.whole(4, 15),
               cv::Scalar(colour[0], colour[1], colour[2], 255), cv::FILLED);
  }
  return figure;
}

/// As in a colouring book.
cv::Mat4b outlined(const cv::Mat4b& figure, int weight) {
  cv::Mat edges;
  cv::morphologyEx(figure, edges, cv::MORPH_GRADIENT, cv::Mat1b(weight, weight, 1));
  cv::Mat4b drawing(figure.size());
  std::transform(figure.begin(), figure.end(), edges.begin<cv::Vec4b>(), drawing.begin(),
                 [](const cv::Vec4b& pixel, const cv::Vec4b& edge) {
                   const bool line = std::max({edge[0], edge[1], edge[2], edge[3]}) > 50;
                   return line ? cv::Vec4b(0, 0, 0, 255) : cv::Vec4b::all(pixel[3]);
                 });
  return drawing;
}

}  // namespace

cv::Point2f View::operator()(cv::Point2f page) const {
  constexpr double kHorizon = 0.05;
  constexpr float kFar = 8000;  // pixels
  const cv::Vec3d image = homography * cv::Vec3d(page.x, page.y, 1);
  const cv::Point2f middle = cv::Point2f(cv::Size2f(size)) / 2;
  cv::Point2f off =
      cv::Point2f(cv::Point2d(image[0], image[1]) / std::max(image[2], kHorizon)) - middle;
  off = {std::clamp(off.x, -kFar, kFar), std::clamp(off.y, -kFar, kFar)};
  return middle + off / std::sqrt(1 + barrel * off.dot(off) / middle.dot(middle));
}

float View::scale_at(cv::Point2f page) const {
  constexpr float kStep = 0.1F;
  const cv::Point2f here = (*this)(page);
  const cv::Point2f right = (*this)(page + cv::Point2f(kStep, 0)) - here;
  const cv::Point2f down = (*this)(page + cv::Point2f(0, kStep)) - here;
  return std::sqrt(static_cast<float>(std::abs(right.cross(down)))) / kStep;
}

bool View::shows(cv::Point2f page, float reach) const {
  return padded(whole(*this), reach * scale_at(page)).contains((*this)(page));
}

cv::Rect2f View::visible() const {
  const cv::Point2f middle = cv::Point2f(cv::Size2f(size)) / 2;
  const cv::Point2f page = project(homography.inv(), middle);
  return padded({page, page}, 1.3F * length(middle) / std::max(scale_at(page), 0.1F));
}

View View::moved(cv::Point2f origin, cv::Point2f axis) const {
  return {size,
          homography * cv::Matx33d(axis.x, -axis.y, origin.x, axis.y, axis.x, origin.y, 0, 0, 1),
          barrel};
}

Stencil& Stencil::line(cv::Point2f from, cv::Point2f to, float width, bool square,
                       float least_pixels) {
  // A long line goes in pieces, which follow the lens and keep their boxes small.
  constexpr float kPiece = 20;  // pixels
  constexpr int kMostPieces = 60;
  const int pieces = std::clamp(cvCeil(distance(view_(from), view_(to)) / kPiece), 1, kMostPieces);
  const cv::Point2f step = (to - from) / pieces;
  for (int i = 0; i < pieces; ++i, from += step) {
    const float pixels = std::max(width * view_.scale_at(from), least_pixels);
    bounds_ |=
        paint({.from = view_(from), .to = view_(from + step), .width = pixels, .block = square},
              coverage_);
  }
  return *this;
}

Stencil& Stencil::polyline(std::span<const cv::Point2f> points, float width, bool square,
                           float least_pixels) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    line(points[i - 1], points[i], width, square, least_pixels);
  }
  return *this;
}

Stencil& Stencil::polygon(std::span<const cv::Point2f> corners) {
  Line loop(corners.begin(), corners.end());
  loop.push_back(loop.front());
  return enclosed({&loop, 1});
}

Stencil& Stencil::box(const cv::Rect2f& box) {
  return polygon(corners_of(box));
}

Stencil& Stencil::frame(const cv::Rect2f& box, float width) {
  const auto corners = corners_of(box);
  return polyline(corners, width, true).line(corners.back(), corners.front(), width, true);
}

Stencil& Stencil::enclosed(std::span<const Line> edges) {
  constexpr int kRows = 3;    // scan lines to a pixel
  constexpr int kPieces = 6;  // of each side, to follow the lens
  std::vector<std::pair<int, float>> crossings;
  const auto cross = [&](cv::Point2f a, cv::Point2f b) {
    const auto row_of = [&](float y) {
      return std::clamp(cvCeil((y + 0.5F) * kRows - 0.5137F), 0, coverage_.rows * kRows);
    };
    if (a.y > b.y) std::swap(a, b);
    for (int row = row_of(a.y); row < row_of(b.y); ++row) {
      const float y = (static_cast<float>(row) + 0.5137F) / kRows - 0.5F;
      const float x = a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.F, 1.F);
      crossings.emplace_back(row, std::clamp(x + 0.5F, 0.F, static_cast<float>(coverage_.cols)));
    }
  };
  const int pieces = view_.barrel > 0 ? kPieces : 1;
  for (const Line& edge : edges) {
    for (std::size_t i = 1; i < edge.size(); ++i) {
      cv::Point2f from = view_(edge[i - 1]);
      for (int left = pieces - 1; left >= 0; --left) {
        const cv::Point2f to = view_(edge[i] + (edge[i - 1] - edge[i]) * left / pieces);
        cross(std::exchange(from, to), to);
      }
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 1; i < crossings.size(); ++i) {
    if (crossings[i].first != crossings[i - 1].first) continue;
    const int y = crossings[i].first / kRows;
    const float left = crossings[i - 1].second;
    const float right = crossings[i++].second;
    for (int x = cvFloor(left); x < cvCeil(right); ++x) {
      const auto at = static_cast<float>(x);
      coverage_(y, x) = cv::saturate_cast<uchar>(
          coverage_(y, x) + (std::min(right, at + 1) - std::max(left, at)) * 255 / kRows);
    }
    bounds_ |= cv::Rect(cvFloor(left), y, cvCeil(right) - cvFloor(left), 1);
  }
  return *this;
}

Stencil& Stencil::stamp(const cv::Mat1b& shape, const Place& place) {
  cv::Rect area;
  const cv::Mat coverage = placed(shape, place, view_, area);
  if (coverage.empty()) return *this;
  cv::Mat target = coverage_(area);
  cv::max(target, coverage, target);
  bounds_ |= area;
  return *this;
}

Canvas::Canvas(const View& first_view, const Assets& stock, unsigned seed)
    : view(first_view), assets(stock), dice(seed), picture(view.size, cv::Vec4b::all(255)) {
  for (cv::Mat1b& plane : labels) plane = cv::Mat1b(view.size, 0);
}

void Canvas::fill(const Stencil& shape, const Colour& colour, float opacity) {
  blend(picture, shape.coverage(), shape.bounds(), opacity, [&](int, int) { return colour.val; });
}

void Canvas::fill(const cv::Mat1b& coverage, const Colour& colour, float opacity) {
  blend(picture, coverage, whole(view), opacity, [&](int, int) { return colour.val; });
}

void Canvas::fill(const cv::Mat1b& coverage, const cv::Mat4b& texture) {
  blend(picture, coverage, whole(view), 1, [&](int y, int x) { return texture(y, x).val; });
}

void Canvas::cast_shadow(const cv::Mat1b& coverage, cv::Point2f offset, float softness,
                         float depth) {
  fill(blurred(shifted(coverage, offset), softness), Colour(), depth);
}

void Canvas::draw_figure(const Place& place) {
  cv::Mat4b figure = assets.clip_art.empty() ? plain_figure(dice) : dice.among(assets.clip_art);
  if (dice.chance(0.35)) figure = outlined(figure, dice.whole(2, 3));
  Place fitted = place;
  fitted.height *= std::min(1.F, static_cast<float>(figure.rows) / static_cast<float>(figure.cols));
  cv::Rect area;
  const cv::Mat4b shown = placed(figure, fitted, view, area);
  for (auto pixel = shown.begin(); pixel != shown.end(); ++pixel) {
    cv::Vec4b& under = picture(pixel.pos() + area.tl());
    under = under * (1 - (*pixel)[3] / 255.) + *pixel;
  }
}

Colour Canvas::colour_at(cv::Point2f page) const {
  const cv::Point at = view(page);
  return Colour(
      picture(std::clamp(at.y, 0, picture.rows - 1), std::clamp(at.x, 0, picture.cols - 1)).val);
}

cv::Mat1b shifted(const cv::Mat1b& coverage, cv::Point2f pixels) {
  cv::Mat1b moved;
  cv::getRectSubPix(coverage, coverage.size(),
                    cv::Point2f(cv::Size2f(coverage.size() - cv::Size(1, 1))) / 2 - pixels, moved);
  return moved;
}

cv::Mat1b blurred(const cv::Mat1b& coverage, float pixels) {
  constexpr float kWide = 3;  // from here two box filters are quicker, and as good
  cv::Mat1b soft;
  if (pixels < kWide) {
    cv::GaussianBlur(coverage, soft, {}, std::max(pixels, 0.1F));
  } else {
    const int side = cvRound(2.4F * pixels) | 1;
    cv::blur(coverage, soft, {side, side});
    cv::blur(soft, soft, {side, side});
  }
  return soft;
}

cv::Mat1b faded(const cv::Mat1b& coverage, const cv::Mat1f& gain) {
  cv::Mat1b result;
  cv::multiply(coverage, cv::min(gain, 1), result, 1, CV_8U);
  return result;
}

Line star(cv::Point2f centre, cv::Point2f tip, int points, float inner) {
  Line corners;
  for (int i = 0; i < 2 * points; i += inner < 1 ? 1 : 2) {
    const cv::Point2f turn = heading(kTurn * i / (2 * points));
    corners.push_back(centre + (tip * turn.x + across(tip) * turn.y) * (i % 2 == 0 ? 1 : inner));
  }
  return corners;
}

}  // namespace mazesolve::sim
