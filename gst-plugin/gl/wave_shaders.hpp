// The shaders of the two-wave search. `WaveSearch` says how they fit together.
#pragma once

namespace mazesolve::glsl {

/// The layout of the textures, for the search and for what displays it.
inline constexpr const char* kCommon = R"(
  const int FAR = 1 << 29;  // two of these still add up in 32 bits

  // One texel for each pixel of the maze:
  //   r  the floor: its kind, above how far it runs free to the east, south, west and north
  //   g  the distance from the start, in four-connected steps; never too low, and FAR at first
  //   b  the same from the goal
  //   a  the least sum of the two that has spread this far
  uniform isampler2D waves;
  const int WALL = 0, FLOOR = 1, START = 2, GOAL = 3;
  const ivec4 RUN_SHIFTS = ivec4(0, 7, 14, 21);
  const int KIND_SHIFT = 28;

  uniform isampler2D progress;  // a single texel
  struct Progress {
    int revealed;  // distances up to this are shown
    int exact;     // distances up to this are final; FAR once the waves have come to rest
    int least;     // the least sum anywhere
    bool fresh;    // `waves` is yet to be seeded
  };
  Progress read_progress() {
    ivec4 texel = texelFetch(progress, ivec2(0), 0);
    return Progress(texel.r, texel.g, texel.b, texel.a != 0);
  }
)";

inline constexpr const char* kPicture = R"(
  uniform sampler2D picture;
  int kind_at(ivec2 pixel) {
    const float TINT = 0.25;  // by which a mark's own channel leads the other two
    const float DARK = 0.5;   // a wall's brightest channel is below this
    vec4 texel = texelFetch(picture, pixel, 0);
    vec3 color = mix(vec3(1.0), texel.rgb, texel.a);
    if (color.g - max(color.r, color.b) > TINT) return START;
    if (color.r - max(color.g, color.b) > TINT) return GOAL;
    return max(color.r, max(color.g, color.b)) < DARK ? WALL : FLOOR;
  }
)";

/// Needs `kPicture` and LONGEST_HOP.
inline constexpr const char* kSeed = R"(
  out ivec4 result;
  int free_run(ivec2 from, ivec2 direction, int to_edge) {
    int run = 0;
    int most = min(to_edge, LONGEST_HOP);
    while (run < most && kind_at(from + direction * (run + 1)) != WALL) ++run;
    return run;
  }
  void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec2 beyond = textureSize(picture, 0) - 1 - here;
    int kind = kind_at(here);
    ivec4 runs = ivec4(0);
    if (kind != WALL) {
      runs = ivec4(free_run(here, ivec2(1, 0), beyond.x), free_run(here, ivec2(0, 1), beyond.y),
                   free_run(here, ivec2(-1, 0), here.x), free_run(here, ivec2(0, -1), here.y));
    }
    runs <<= RUN_SHIFTS;
    result = ivec4(kind << KIND_SHIFT | runs.x | runs.y | runs.z | runs.w,
                   kind == START ? 0 : FAR, kind == GOAL ? 0 : FAR, FAR);
  }
)";

/// Needs LONGEST_HOP and MAX_EXCESS. A hop stops short at a wall, so a wave never passes one.
inline constexpr const char* kAdvance = R"(
  uniform int hop, spare_hop;
  out ivec4 result;
  ivec3 arriving(ivec2 here, int east, int south) {
    int steps = abs(east + south);
    return texelFetch(waves, here + ivec2(east, south), 0).gba + ivec3(steps, steps, 0);
  }
  void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec4 old = texelFetch(waves, here, 0);
    ivec4 runs = ivec4(old.r) >> RUN_SHIFTS & 127;
    ivec4 ahead = min(runs, hop);
    // A look that a wall blocks turns right instead, for a hop of another length. In the narrowest
    // corridors that is half of them.
    ivec4 aside = LONGEST_HOP > 1 ? min(runs.yzwx, spare_hop) * (1 - sign(runs)) : ivec4(0);
    ivec3 best = min(min(arriving(here, ahead.x, aside.x), arriving(here, -aside.y, ahead.y)),
                     min(arriving(here, -ahead.z, -aside.z), arriving(here, aside.w, -ahead.w)));
    best = min(best, old.gba);

    // A wave that has gone further than the route is long can add nothing to it.
    int least = min(min(best.z, best.x + best.y), read_progress().least);
    int limit = least + MAX_EXCESS;
    result = ivec4(old.r, best.x <= limit ? best.x : old.g, best.y <= limit ? best.y : old.b, least);
  }
)";

/// Takes the least of each block of BLOCK x BLOCK, after one of the three definitions of `measure`
/// below.
inline constexpr const char* kReduce = R"(
  uniform ivec2 source_size;
  out ivec4 result;
  void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * BLOCK;
    ivec2 past = min(first + BLOCK, source_size);
    ivec2 least = ivec2(FAR);
    for (int y = first.y; y < past.y; ++y) {
      for (int x = first.x; x < past.x; ++x) least = min(least, measure(ivec2(x, y)));
    }
    result = ivec4(least, 0, 0);
  }
)";

/// 0 where the picture differs from the floor. Needs `kPicture`.
inline constexpr const char* kMeasureChange = R"(
  ivec2 measure(ivec2 pixel) {
    return ivec2(kind_at(pixel) == texelFetch(waves, pixel, 0).r >> KIND_SHIFT ? FAR : 0);
  }
)";

/// A distance that the last pass changed, and the least sum. No distance below the least changed
/// one can change again, since that pass offered each pixel its neighbours'.
inline constexpr const char* kMeasureFront = R"(
  uniform isampler2D previous;
  ivec2 measure(ivec2 pixel) {
    ivec4 now = texelFetch(waves, pixel, 0);
    ivec4 before = texelFetch(previous, pixel, 0);
    return ivec2(min(now.g != before.g ? now.g : FAR, now.b != before.b ? now.b : FAR), now.a);
  }
)";

inline constexpr const char* kMeasureBlocks = R"(
  uniform isampler2D blocks;
  ivec2 measure(ivec2 pixel) { return texelFetch(blocks, pixel, 0).rg; }
)";

/// Starts afresh, if `forced` or if `survey` found a change.
inline constexpr const char* kRestart = R"(
  uniform isampler2D survey;
  uniform int forced;
  out ivec4 result;
  void main() {
    bool again = forced != 0 || texelFetch(survey, ivec2(0), 0).r == 0;
    result = again ? ivec4(0, 0, FAR, 1) : texelFetch(progress, ivec2(0), 0);
  }
)";

/// Notes what `survey` found of the front, and reveals `steps` more.
inline constexpr const char* kNote = R"(
  uniform isampler2D survey;
  uniform int steps;
  out ivec4 result;
  void main() {
    Progress old = read_progress();
    ivec2 found = old.exact == FAR ? ivec2(FAR, old.least) : texelFetch(survey, ivec2(0), 0).rg;
    result = ivec4(min(old.revealed + min(steps, FAR), found.x), found, 0);
  }
)";

}  // namespace mazesolve::glsl
