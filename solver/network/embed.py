#!/usr/bin/env python3
"""Writes the C++ source that holds a network's weights: embed.py NAME.weights SOURCE."""
import sys
from pathlib import Path

weights, source = map(Path, sys.argv[1:])
escapes = [f"\\{byte:o}" for byte in range(256)]
text = "".join(escapes[byte] for byte in weights.read_bytes())
source.write_text(f"""#include <span>

namespace mazesolve {{

std::span<const unsigned char> {weights.stem}_weights() {{
  alignas(64) static const unsigned char bytes[] = "{text}";
  return {{bytes, sizeof bytes - 1}};
}}

}}  // namespace mazesolve
""")
