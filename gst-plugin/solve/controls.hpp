// The meeting point of the application's threads and the streaming thread.
#pragma once

#include <gst/gst.h>

#include <mutex>
#include <vector>

#include "solve/options.hpp"
#include "solve/pointer.hpp"
#include "solve/properties.hpp"

namespace mazesolve {

/// All that the user asks of one frame.
struct Request {
  Options options;
  std::vector<Command> commands;           ///< since the frame before, in order
  const char* refused_property = nullptr;  ///< the name of one that was given an invalid value
};

/// Any thread may call these. Nothing else is locked, posted or called back under the lock.
class Controls {
 public:
  void set(const Property& property, const GValue* value);
  void get(const Property& property, GValue* value) const;

  void send(const Command& command);
  /// Returns whether the navigation event meant something.
  bool navigate(GstEvent* event);

  /// Hands over what has gathered since the last call.
  Request take();
  /// Forgets the waiting commands and any drag.
  void cancel();

 private:
  void enqueue(const Command& command);

  mutable std::mutex mutex_;  ///< guards all below
  Request request_;
  Pointers pointers_;
};

}  // namespace mazesolve
