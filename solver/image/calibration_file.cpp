// Reads a calibration from the files of OpenCV and ROS.
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <iterator>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "mazesolve/calibration.hpp"

namespace mazesolve {
namespace {

using Names = std::initializer_list<const char*>;

std::string text_of(const std::string& path) {
  constexpr std::uintmax_t kMostBytes = 16 << 20;  // with every view's corners, one has under 1 MB
  if (std::error_code fault; std::filesystem::file_size(path, fault) > kMostBytes) {
    throw std::runtime_error(fault ? fault.message() : "it is too large to be a calibration");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::generic_category().message(errno));
  std::string text(std::istreambuf_iterator<char>(file), {});
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  // OpenCV takes YAML only after this line, which ROS does not write.
  return text.find_first_of("%<{") == 0 ? text : "%YAML:1.0\n" + text;
}

/// The first of `names` that the file has: each of OpenCV's programs has its own.
cv::FileNode entry(const cv::FileStorage& file, Names names) {
  for (const char* name : names) {
    if (!file[name].empty()) return file[name];
  }
  return {};
}

/// Of a matrix or of lists, row by row.
void gather(const cv::FileNode& node, const char* name, std::vector<double>& numbers) {
  if (node.isMap() || node.isSeq()) {
    for (const cv::FileNode& item : node.isMap() ? node["data"] : node) gather(item, name, numbers);
  } else if ((node.isReal() || node.isInt()) && std::isfinite(node.real())) {
    numbers.push_back(node.real());
  } else {
    throw std::runtime_error(std::format("{} holds something that is not a number", name));
  }
}

std::vector<double> numbers_of(const cv::FileStorage& file, Names names) {
  const cv::FileNode node = entry(file, names);
  if (node.empty()) throw std::runtime_error(std::format("it has no {}", *names.begin()));
  std::vector<double> numbers;
  gather(node, *names.begin(), numbers);
  return numbers;
}

void read_camera_matrix(const cv::FileStorage& file, Calibration& calibration) {
  const std::vector<double> matrix = numbers_of(file, {"camera_matrix", "cameraMatrix", "K"});
  if (matrix.size() != 9) {
    throw std::runtime_error(std::format("camera_matrix has {} numbers, not 9", matrix.size()));
  }
  if (matrix[0] <= 0 || matrix[4] <= 0) {
    throw std::runtime_error("the focal lengths in camera_matrix are not positive");
  }
  calibration.focal_length = {matrix[0], matrix[4]};
  calibration.principal_point = {matrix[2], matrix[5]};
}

LensModel model_of(const cv::FileStorage& file) {
  const std::string name = file["distortion_model"].string();
  if (name == "equidistant" || name == "fisheye" || file["fisheye_model"].real() == 1) {
    return LensModel::kFisheye;
  }
  if (name.empty() || name == "plumb_bob" || name == "rational_polynomial") {
    return LensModel::kPinhole;
  }
  throw std::runtime_error(std::format(
      "distortion_model is '{}', not plumb_bob, rational_polynomial or equidistant", name));
}

void read_distortion(const cv::FileStorage& file, Calibration& calibration) {
  std::vector<double> terms =
      numbers_of(file, {"distortion_coefficients", "dist_coeffs", "distCoeffs", "D"});
  calibration.model = model_of(file);
  const std::size_t given = terms.size();
  const std::size_t most = calibration.model == LensModel::kFisheye ? 4 : 12;
  while (terms.size() > most && terms.back() == 0) terms.pop_back();
  if (!std::ranges::contains(std::array<std::size_t, 4>{4, 5, 8, 12}, terms.size()) ||
      terms.size() > most) {
    throw std::runtime_error(std::format("distortion_coefficients has {} numbers, not {}", given,
                                         most == 4 ? "a fisheye's 4" : "4, 5, 8 or 12"));
  }
  std::ranges::copy(terms, calibration.distortion.begin());
}

void read_size(const cv::FileStorage& file, Calibration& calibration) {
  std::vector<double> sides;
  for (const char* name : {"image_width", "image_height", "cameraResolution"}) {
    if (!file[name].empty()) gather(file[name], name, sides);
  }
  if (sides.empty()) return;
  if (sides.size() < 2 || std::min(sides[0], sides[1]) < 1) {
    throw std::runtime_error("image_width and image_height are not both positive");
  }
  calibration.width = cv::saturate_cast<int>(sides[0]);
  calibration.height = cv::saturate_cast<int>(sides[1]);
}

}  // namespace

Calibration read_calibration(const std::string& path) {
  const auto fault = [&](const char* cause) {
    return std::runtime_error(std::format("calibration file '{}': {}", path, cause));
  };
  try {
    const cv::FileStorage file(text_of(path), cv::FileStorage::READ | cv::FileStorage::MEMORY);
    Calibration calibration;
    read_camera_matrix(file, calibration);
    read_distortion(file, calibration);
    read_size(file, calibration);
    return calibration;
  } catch (const cv::Exception&) {
    throw fault("it is not YAML, XML or JSON as OpenCV or ROS writes it");
  } catch (const std::runtime_error& cause) {
    throw fault(cause.what());
  }
}

}  // namespace mazesolve
