// The maze that is put on the screen, for a visitor who has none.
#pragma once

#include "simulate/sheet.hpp"

namespace mazesolve::kiosk {

/// `cells` corridors across, and about `side` pixels. Successive seeds give different shapes.
sim::Sheet draw_board(int cells, unsigned seed, int side);

}  // namespace mazesolve::kiosk
