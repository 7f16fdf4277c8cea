#include "find/likeness.hpp"

#include "find/statistics.hpp"

namespace mazesolve {

float Likeness::confidence(bool holds_given_ends) const {
  if (holds_given_ends) {
    return ramp(enclosed, 0.5F, 0.9F) * ramp(connected, 0.1F, 0.7F) * ramp(coherent, 0.3F, 0.8F) *
           ramp(divided, 0.0F, 0.25F) * ramp(clean, 0.6F, 0.9F);
  }
  return ramp(enclosed, 0.65F, 0.9F) * ramp(connected, 0.2F, 0.8F) * ramp(coherent, 0.55F, 0.9F) *
         ramp(divided, 0.15F, 0.4F) * ramp(clean, 0.7F, 0.9F) * ramp(even, 0.4F, 0.75F);
}

}  // namespace mazesolve
