#include "read/bridges.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/statistics.hpp"
#include "read/outline.hpp"
#include "read/portals.hpp"
#include "read/route_test.hpp"

namespace mazesolve {
namespace {

// Times the thickness of a single line. A wall that is thicker is two, such as a dead end's and a
// corridor's that have run together.
constexpr float kSurelySingle = 1.5F;
constexpr float kMaybeSingle = 1.9F;

constexpr float kLikelyMark = 0.5F;  // probability

/// Bridges cut the floor, as it is seen, into pieces.
bool is_in_pieces(const Floor& floor) {
  constexpr float kPocket = 0.3F;  // square pitches
  return std::ranges::count_if(Blobs(floor.open, Blobs::Joining::kSides), [&](const Blob& piece) {
           return static_cast<float>(piece.area) > kPocket * floor.pitch * floor.pitch;
         }) > 2;
}

/// The value that so large a `part` of the paired crossings have less of; 0 if there are none.
float quantile(const std::vector<Crossing>& crossings, float Crossing::* measure, double part) {
  std::vector<float> values;
  for (const Crossing& crossing : crossings) {
    if (crossing.paired) values.push_back(crossing.*measure);
  }
  std::ranges::sort(values);
  return values.empty() ? 0 : values[cvFloor(part * static_cast<double>(values.size()))];
}

std::vector<Crossing> measure_crossings(const Probe& probe, const Floor& floor, float width) {
  std::vector<Crossing> crossings = find_crossings(probe, find_portals(probe, floor.inside, width));
  std::erase_if(crossings, [&](const Crossing& crossing) {
    const auto is_closed = [&](cv::Point pixel) {
      return !cv::Rect({}, floor.open.size()).contains(pixel) || floor.open(pixel) == 0;
    };
    return is_closed(crossing.deck) || std::ranges::any_of(crossing.tunnel.mouths, is_closed);
  });
  return crossings;
}

/// The crossings of a maze's corridors.
struct Weave {
  std::vector<Crossing> sure{}, doubtful{};
  cv::Mat1b tubes{};  ///< a mask of the open floor that is corridor
  float line = 0;     ///< the thickness of one
  float width = 0;    ///< of a tube
  int joined = 0;     ///< the sure ones that join what is otherwise apart
};

/// The gaps between tubes pass under bridges too, but never over. So a corridor is what carries
/// its share of the bridges, or leads from a `given` end under one.
std::set<int> find_corridors(const std::vector<Crossing>& crossings, const Pieces& pieces,
                             const Floor& floor, const GivenEnds& given) {
  constexpr int kFarMore = 10;  // times the bridges
  std::map<int, int> bridges;   // on each piece
  int most = 0;
  for (const Crossing& crossing : crossings)
    most = std::max(most, ++bridges[pieces.at(crossing.deck)]);
  std::set<int> corridors;
  for (const auto [piece, count] : bridges) {
    if (kFarMore * count > most) corridors.insert(piece);
  }
  for (const std::optional<cv::Point2f>& end : {given.start, given.goal}) {
    const std::optional<cv::Point> pixel = end ? floor.place(*end) : std::nullopt;
    const auto leads_there = [&](const Crossing& crossing) {
      return pieces.joins({crossing.tunnel.mouths[0], *pixel});
    };
    if (pixel && std::ranges::any_of(crossings, leads_there)) corridors.insert(pieces.at(*pixel));
  }
  return corridors;
}

Weave sort_crossings(const std::vector<Crossing>& crossings, const Floor& floor,
                     const GivenEnds& given) {
  Weave weave{.tubes = cv::Mat1b(floor.open.size(), 0),
              .line = quantile(crossings, &Crossing::thickness, 0.25),
              .width = quantile(crossings, &Crossing::width, 0.5)};
  const auto is_plain = [&](const Crossing& crossing) {
    return crossing.paired && crossing.thickness < kSurelySingle * weave.line;
  };
  const std::vector plain(std::from_range, crossings | std::views::filter(is_plain));
  Pieces apart(floor.open, {});
  Pieces pieces = apart;
  for (const Crossing& crossing : plain) pieces.join(crossing.tunnel.mouths);
  const std::set<int> corridors = find_corridors(plain, pieces, floor, given);
  for (int blob = 0; blob < pieces.blobs().size(); ++blob) {
    if (corridors.contains(pieces.of(blob))) pieces.blobs().paint(blob, weave.tubes, 255);
  }
  for (const Crossing& crossing : crossings) {
    const bool under_tube = weave.tubes(crossing.deck) != 0;
    if (crossing.thickness > kMaybeSingle * weave.line ||
        weave.tubes(crossing.tunnel.mouths[0]) == 0 || !(crossing.paired || under_tube))
      continue;
    const bool sure = is_plain(crossing) && under_tube;
    (sure ? weave.sure : weave.doubtful).push_back(crossing);
    weave.joined += sure && apart.join(crossing.tunnel.mouths) ? 1 : 0;
  }
  return weave;
}

std::vector<Tunnel> tunnels_of(const std::vector<Crossing>& crossings) {
  return {std::from_range, crossings | std::views::transform(&Crossing::tunnel)};
}

/// Each tube has walls of its own, so a single line parts two corridors only at a portal. In an
/// ordinary maze, every wall does.
struct SharedWalls {
  SharedWalls(const Probe& probe, const Weave& weave) {
    const cv::Mat1b& corridors = weave.tubes;
    constexpr int kStep = 3;  // pixels; the rows are staggered, so that no wall is missed
    const float half = weave.width / 2;
    cv::Mat1b unexplained = local_max(corridors, cvCeil(half / 2));
    for (const Crossing& crossing : weave.sure)
      cv::line(unexplained, crossing.tunnel.mouths[0], crossing.tunnel.mouths[1], 0,
               cvCeil(weave.width) + 1);
    const auto is_corridor = [&](cv::Point2f face, cv::Point2f away) {
      return probe.floor_run(face, away, weave.width) > half &&
             corridors(cv::Point(face + away * half)) != 0;
    };
    for (int y = 1; y + 1 < corridors.rows; ++y) {
      for (int x = 1 + y % kStep; x + 1 < corridors.cols; x += kStep) {
        const cv::Point2f pixel = cv::Point(x, y);
        const std::optional<cv::Point2f> way =
            unexplained(y, x) != 0 ? probe.facing(pixel) : std::nullopt;
        if (!way) continue;
        const cv::Point2f face = pixel + *way * probe.floor_run(pixel, *way, 2);
        if (!is_corridor(face, -*way)) continue;
        ++all;
        const float thickness = probe.wall_run(face, *way, weave.width);
        if (thickness < kSurelySingle * weave.line && is_corridor(face + *way * thickness, *way))
          beside.emplace_back(face - *way * half);
      }
    }
  }

  /// Of `beside`, those that have others near. A lone one has only grazed a corner.
  [[nodiscard]] std::vector<cv::Point> stretches(float width) const {
    constexpr int kFew = 3;
    return {std::from_range, beside | std::views::filter([&](cv::Point point) {
                               return std::ranges::count_if(beside, [&](cv::Point other) {
                                        return distance(point, other) < 1.5F * width;
                                      }) >= kFew;
                             })};
  }

  int all = 0;                    ///< the places on walls that were looked at
  std::vector<cv::Point> beside;  ///< in the corridor, at those that are shared
};

/// A mask of where ink is no wall, or need not be one.
cv::Mat1b other_than_walls(const cv::Mat1b& other_ink, std::span<const Mark> marks,
                           const Floor& floor) {
  constexpr int kBlur = 2;  // pixels
  cv::Mat1b mask = (other_ink > level_of(0.4)) | ~floor.inside;
  for (const Mark& mark : marks) {
    if (mark.probability > kLikelyMark)
      cv::circle(mask, mark.centre, cvCeil(mark.radius) + kBlur, 255, cv::FILLED);
  }
  return mask;
}

/// A network may overlook a line among so many, and then opens a tube to the gap beside it.
cv::Mat1b with_all_strokes(const WallEvidence& walls, const cv::Mat1b& except) {
  constexpr int kInkLevels = 3 * kLevelsPerLogit;
  if (!walls.plain_paper) return walls.odds;
  const cv::Mat1b edge = cv::max(cv::Mat1b(local_max(walls.ink, 2) / 2), walls.usual_ink / 3);
  cv::Mat1b inked;
  cv::divide(walls.ink, edge, inked, kInkLevels);
  inked += kEvenOdds - kInkLevels;
  inked.setTo(0, except | (walls.ink == 0));
  return cv::max(walls.odds, inked);
}

cv::Mat1b with_marked(const cv::Mat1b& tubes, const cv::Mat1b& open, std::span<const Mark> marks) {
  cv::Mat1b mask = tubes.clone();
  const Blobs pieces(open, Blobs::Joining::kSides);
  for (const Mark& mark : marks) {
    const int piece = pieces.at(mark.centre);
    if (mark.solid && mark.probability > kLikelyMark && piece != Blobs::kNone)
      pieces.paint(piece, mask, 255);
  }
  return mask;
}

/// The gaps between tubes open to the outside, and a door must not lead round into them.
void lay_tubes(const cv::Mat1b& odds, const cv::Mat1b& seen, float width, Floor& floor) {
  floor.pitch = std::min(floor.pitch, width + floor.wall_width);
  floor.walls = cv::Mat1b(floor.walls | (odds > kEvenOdds));
  floor.inside = cv::Mat1b(
      floor.inside &
      enclose(floor.walls, floor.walls, cv::Mat1b(seen.size(), 0), seen, floor.pitch).inside);
  floor.measure();
}

}  // namespace

Task<Bridges> read_bridges(const SheetLabels& labels, const MapLayout& map, const GivenEnds& given,
                           std::span<const Mark> marks, WallEvidence& walls, Reading& reading,
                           TimeSlicer& slicer) {
  constexpr float kSomeBridges = 1.5F;  // square pitches
  constexpr float kUsualTube = 0.65F;   // pitches
  constexpr int kSeveral = 4;           // crossings, which are no accident
  // Of the walls.
  constexpr float kFewShared = 0.15F;
  constexpr float kNoneShared = 0.02F;
  const bool labelled = labels.cells_of(Label::kBridge, 0.5) > kSomeBridges;
  Floor floor = reading.floor;
  if (!labelled && !is_in_pieces(floor)) co_return {};

  co_await slicer.before(map.size.area());
  const Probe probe(with_all_strokes(walls, other_than_walls(labels.other_ink(map), marks, floor)));
  const float width =
      quantile(measure_crossings(probe, floor, kUsualTube * floor.pitch), &Crossing::width, 0.5);
  if (width == 0) co_return {.unread = labelled};

  co_await slicer.before(map.size.area());
  lay_tubes(probe.odds(), reading.picture.seen, width, floor);
  const Weave weave = sort_crossings(measure_crossings(probe, floor, width), floor, given);
  if (weave.joined == 0) co_return {.unread = labelled};
  const SharedWalls shared(probe, weave);
  const bool several = weave.joined >= kSeveral;
  if (share(shared.beside.size(), shared.all) > (labelled || several ? kFewShared : kNoneShared)) {
    if (several) reading.unsure_tunnels = tunnels_of(weave.sure);
    co_return {.unread = labelled};
  }
  floor.tunnels = tunnels_of(weave.sure);
  reading.floor = std::move(floor);
  reading.unsure_tunnels = tunnels_of(weave.doubtful);
  walls.odds = probe.odds();
  co_return {.tubes = weave.tubes,
             .with_marked = with_marked(weave.tubes, reading.floor.open, marks),
             .leaks = shared.stretches(weave.width)};
}

Doubt doubt_of_crossings(const Bridges& bridges, const Reading& reading,
                         const std::array<cv::Point, 2>& ends) {
  constexpr float kDoorstep = 2;  // pitches round an end, where a mark or a door confuses the walls
  const Floor& floor = reading.floor;
  if (floor.tunnels.empty() && reading.unsure_tunnels.empty()) return {};
  cv::Mat1b sound = floor.open.clone();
  for (const cv::Point leak : bridges.leaks) {
    if (std::min(distance(leak, ends[0]), distance(leak, ends[1])) > kDoorstep * floor.pitch)
      cv::circle(sound, leak, cvRound(floor.corridor_width() / 2), 0, cv::FILLED);
  }
  std::vector<Link> links = floor.links();
  const Variant sure(sound, links, ends, 0);
  links.append_range(links_of(reading.unsure_tunnels, floor.walls));
  const Variant all(floor.open, links, ends, 0);
  // An ordinary maze's dead ends look like portals, and matter only if it has no other way.
  if (floor.tunnels.empty())
    return {all.has_route() && !sure.has_route() ? Reason::kBridges : Reason::kNone};
  if (bridges.tubes(ends[0]) == 0) return {Reason::kBridges, ends[0]};
  if (!all.has_route()) return {Reason::kBridges};
  if (sure.is_within(kSameWay, all)) return {};
  return {Reason::kBridges, all.blockage(sure, cvCeil(floor.pitch / 2))};
}

}  // namespace mazesolve
