#include "search/gates.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "search/clearance.hpp"

namespace mazesolve {
namespace {

/// The most that being off the middle multiplies a cost by. At this, cutting a corner saves
/// nothing.
constexpr float kMaxWeight = 2;

int tiles_for(int pixels) {
  return (pixels + kBoardSide - 1) / kBoardSide;
}

/// A bit for each pixel along the east or south border at which `near` opens into `far`.
unsigned crossings(Board near, Board far, bool south) {
  if (south) return (near >> 56) & far & 0xFF;
  return left_column_of((near >> 7) & far);
}

/// How many times more clearance there is close by. It is 1 in the middle of a corridor of any
/// width, so that a narrow way costs its length as a wide one does, and 1 all over a room.
float off_middle(const Distances& clearance, cv::Point pixel, float enough) {
  const float here = clearance(pixel);
  const int look = static_cast<int>(std::min(here, enough - here + 0.5F));
  if (look <= 0) return 1;
  const auto [x, y] = pixel;
  const float best = std::max({clearance(y, std::max(x - look, 0)),
                               clearance(y, std::min(x + look, clearance.steps.cols - 1)),
                               clearance(std::max(y - look, 0), x),
                               clearance(std::min(y + look, clearance.steps.rows - 1), x)});
  return std::clamp(std::min(best, enough) / here, 1.F, kMaxWeight);
}

}  // namespace

GateGraph::GateGraph(const Floor& floor)
    : map_size_(floor.open.size()),
      columns_(tiles_for(map_size_.width)),
      rows_(tiles_for(map_size_.height)),
      first_tunnel_(columns_ * rows_ * kOwnSlots),
      tiles_(static_cast<std::size_t>(columns_) * rows_),
      gates_(first_tunnel_) {
  for (int slot = 0; slot < kOwnSlots; ++slot) {
    offsets_[slot] = slot;
    offsets_[slot + kOwnSlots] = slot - kOwnSlots * (slot < kSlotsPerBorder ? 1 : columns_);
  }
  edges_.reserve(tiles_.size() * kBorderSlots);
  for (const Tunnel& tunnel : floor.tunnels) add_tunnel(tunnel);
  update(floor, {{}, map_size_});
}

/// It keeps its slots for good, and is in them while it is open.
void GateGraph::add_tunnel(const Tunnel& tunnel) {
  std::array<int, kMouthSlots> none{};
  none.fill(-1);
  mouths_.resize(tiles_.size(), none);
  most_gates_ = 1;
  const int gate = static_cast<int>(borders()) * kSlotsPerBorder;
  TunnelGate& added = tunnels_.emplace_back();
  added.half_length = cvRound(distance(tunnel.mouths[0], tunnel.mouths[1]) * kPixelDistance / 2);
  for (const int side : {0, 1}) {
    const int tile = tile_at(tunnel.mouths[side]);
    const auto free =
        static_cast<int>(std::ranges::find(mouths_[tile], -1) - mouths_[tile].begin());
    mouths_[tile].at(free) = gate;
    added.doors[side] = {tile, kBorderSlots + free};
    added.squares[side] = square_of(tunnel.mouths[side]);
  }
}

void GateGraph::review_tunnels(const Floor& floor) {
  for (const auto& [tunnel, known] : std::views::zip(floor.tunnels, tunnels_)) {
    const auto is_open = [&](int side) {
      return (open(known.doors[side].tile) & only(known.squares[side])) != 0;
    };
    if (exists(known.doors[0]) == (is_open(0) && is_open(1) && tunnel.is_clear_of(floor.walls)))
      continue;
    for (const Door door : known.doors) {
      tiles_[door.tile].slots ^= 1U << door.slot;
      mark(door.tile);
    }
  }
}

void GateGraph::mark(int tile) {
  if (!tiles_[tile].stale) changed_.push_back(tile);
  tiles_[tile].stale = true;
}

std::span<const int> GateGraph::update(const Floor& floor, cv::Rect area) {
  if (area.empty()) return {};
  // A gate depends on the pixel beyond it, and on the clearance as far as `off_middle` looks.
  const int influence = cvCeil(middle_clearance(floor) / 2) + 1;
  area = grown(area, influence, map_size_);
  if (area.empty()) return {};
  const cv::Range columns(area.x / kBoardSide, tiles_for(area.br().x));
  const cv::Range rows(area.y / kBoardSide, tiles_for(area.br().y));

  changed_.clear();
  // From the bottom right, so that the tiles beyond a tile's own borders have been read.
  for (int row = rows.end - 1; row >= rows.start; --row) {
    for (int column = columns.end - 1; column >= columns.start; --column) {
      const int tile = row * columns_ + column;
      const cv::Point corner = cv::Point(column, row) * kBoardSide;
      const Board open = read_board(floor.open, corner);
      if (std::exchange(tiles_[tile].open, open) != open) mark(tile);
      for (const bool south : {false, true}) {
        if (south ? row + 1 == rows_ : column + 1 == columns_) continue;
        if (!place_gates(floor, tile, corner, south)) continue;
        mark(tile);
        mark(tile + (south ? columns_ : 1));
      }
    }
  }
  review_tunnels(floor);
  for (const int tile : changed_) join_gates(tile);
  return changed_;
}

/// Finds the gates on one of a tile's own borders. Returns whether they differ from before.
bool GateGraph::place_gates(const Floor& floor, int tile, cv::Point origin, bool south) {
  const int beyond = tile + (south ? columns_ : 1);
  const cv::Point step = south ? cv::Point(1, 0) : cv::Point(0, 1);
  const cv::Point end = origin + cv::Point(step.y, step.x) * (kBoardSide - 1);
  const float enough = middle_clearance(floor);

  std::array<Gate, kSlotsPerBorder> found{};
  int count = 0;
  for (unsigned runs = crossings(open(tile), open(beyond), south); runs != 0; ++count) {
    const int first = std::countr_zero(runs);
    const int past = first + std::countr_one(runs >> first);
    runs &= ~0U << past;
    int along = (first + past - 1) / 2;  // which wins a tie
    float most = floor.clearance(end + step * along);
    if (most < enough) {
      for (int i = first; i < past; ++i) {
        const float clearance = floor.clearance(end + step * i);
        along = clearance > most ? i : along;
        most = std::max(most, clearance);
      }
    }
    const float weight = off_middle(floor.clearance, end + step * along, enough) * kPixelDistance;
    found[count] = {static_cast<std::uint8_t>(along), static_cast<std::uint8_t>(weight)};
  }

  const int slot = south ? kSlotsPerBorder : 0;
  Gate* const stored = &gates_[gate({tile, slot})];
  if (std::equal(found.begin(), found.end(), stored)) return false;
  std::ranges::copy(found, stored);
  most_gates_ = std::max(most_gates_, count);
  const auto fill = [count](Tile& owner, int first) {
    owner.slots = (owner.slots & ~(0xFU << first)) | ((1U << count) - 1) << first;
  };
  fill(tiles_[tile], slot);
  fill(tiles_[beyond], slot + kOwnSlots);
  return true;
}

GateGraph::Stop GateGraph::stop(Door door) const {
  const int beside = square(door);
  if (door.slot >= kBorderSlots) return {beside, place_of(beside)};
  const Border& border = kBorders[door.slot / kSlotsPerBorder];
  return {beside, cv::Point2f(place_of(beside)) + cv::Point2f(border.x, border.y),
          static_cast<float>(gates_[gate(door)].weight)};
}

/// The cost of a way is its length, straight if it can be, times the mean weight of its two ends.
void GateGraph::measure_ways(Board open, const Stop& from, const Stop* to, int count,
                             Distance* costs) {
  const auto cost = [&](int i, float pixels) {
    return static_cast<Distance>(static_cast<int>(pixels * (from.weight + to[i].weight) / 2) + 1);
  };
  const Board* lines = lines_from(from.square);
  Board hidden = 0;
  for (int i = 0; i < count; ++i) {
    const bool straight = (lines[to[i].square] & ~open) == 0;
    costs[i] = straight ? cost(i, length(to[i].at - from.at)) : kUnreachable;
    hidden |= straight ? 0 : only(to[i].square);
  }
  Board wave = only(from.square);
  for (float steps = 2; (hidden & ~wave) != 0; ++steps) {
    const Board front = spread(wave, open) & ~wave;
    if (front == 0) break;
    wave |= front;
    if ((front & hidden) == 0) continue;
    for (int i = 0; i < count; ++i) {
      if ((front & hidden & only(to[i].square)) != 0) costs[i] = cost(i, steps);
    }
  }
}

void GateGraph::join_gates(int tile_index) {
  Tile& tile = tiles_[tile_index];
  tile.stale = false;
  std::array<Stop, kSlots> stops;
  std::array<int, kSlots> slots;
  int count = 0;
  for (unsigned rest = tile.slots; rest != 0; rest &= rest - 1, ++count) {
    slots[count] = std::countr_zero(rest);
    stops[count] = stop({tile_index, slots[count]});
  }
  if (count > tile.row_length) {
    tile.row_length = count;
    tile.first_edge = edges_.size();
    edges_.resize(edges_.size() + static_cast<std::size_t>(count) * count);
  }

  std::array<Packed*, kSlots> ends;
  for (int i = 0; i < count; ++i) ends[i] = &edges_[tile.first_edge + i * tile.row_length];
  std::array<Distance, kSlots> costs;
  for (int i = 0; i < count; ++i) {
    measure_ways(tile.open, stops[i], stops.data(), i, costs.data());
    for (int j = 0; j < i; ++j) {
      if (costs[j] == kUnreachable) continue;
      *ends[i]++ = costs[j] * kSlotRange + slots[j];
      *ends[j]++ = costs[j] * kSlotRange + slots[i];
    }
  }
  for (int i = 0; i < count; ++i) *ends[i] = 0;
}

std::array<Distance, GateGraph::kSlots> GateGraph::costs_from(cv::Point pixel) const {
  const int tile = tile_at(pixel);
  const Stop from{square_of(pixel), place_of(square_of(pixel))};
  std::array<Distance, kSlots> costs{};
  costs.fill(kUnreachable);
  for (int slot = 0; slot < kSlots; ++slot) {
    if (!exists({tile, slot})) continue;
    const Stop to = stop({tile, slot});
    measure_ways(open(tile), from, &to, 1, &costs[slot]);
    if (costs[slot] != kUnreachable) costs[slot] += toll({tile, slot});
  }
  return costs;
}

Distance GateGraph::cost_within_tile(cv::Point from, cv::Point to) const {
  Distance cost = kUnreachable;
  if (tile_at(from) != tile_at(to)) return cost;
  const Stop end{square_of(to), place_of(square_of(to))};
  measure_ways(open(tile_at(from)), {square_of(from), place_of(square_of(from))}, &end, 1, &cost);
  return cost;
}

}  // namespace mazesolve
