// OpenCV's image processing with its measures of shapes, which version 5 keeps apart.
#pragma once

#include <opencv2/imgproc.hpp>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry/2d.hpp>
#endif
