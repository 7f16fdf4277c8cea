// The `mazesolve` element. docs/element.md is its reference.
#pragma once

#include <gst/gst.h>

GST_DEBUG_CATEGORY_EXTERN(gst_maze_solve_debug);

GST_ELEMENT_REGISTER_DECLARE(mazesolve);
