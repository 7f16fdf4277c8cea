// From a painted scene to what a camera or a picture file gives.
#pragma once

#include "model/sheet_picture.hpp"
#include "simulate/training/canvas.hpp"

namespace mazesolve::sim {

/// Uneven light, shadows, glare, blur and noise. Blur stays within what a `pitch` (in pixels) can
/// bear, and what glare burns out is labelled as unseen.
void photograph_scene(float pitch, Canvas& canvas);

/// Coarse pixels and JPEG's artefacts, as the reader samples them.
SheetPicture digitise(float pitch, Canvas& canvas);

}  // namespace mazesolve::sim
