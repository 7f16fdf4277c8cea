#include "image/wrap.hpp"

namespace mazesolve {

Image wrap(const cv::Mat& picture) {
  const int components = picture.channels() == 1 ? 1 : 3;
  Image image{.width = picture.cols,
              .height = picture.rows,
              .model = components == 1 ? ColorModel::kGray : ColorModel::kRgb};
  for (int i = 0; i < components; ++i) {
    image.channels.at(i) = {.data = picture.data + (components - 1 - i),
                            .row_stride = static_cast<std::ptrdiff_t>(picture.step),
                            .pixel_stride = picture.channels()};
  }
  return image;
}

}  // namespace mazesolve
