#include "solve/controls.hpp"

#include <utility>

namespace mazesolve {
namespace {

// About a minute of dragging. Without a limit, a paused pipeline would gather commands for ever.
constexpr std::size_t kMaxWaitingCommands = 4096;

}  // namespace

void Controls::set(const Property& property, const GValue* value) {
  const std::scoped_lock lock(mutex_);
  if (!property.set(request_.options, value)) request_.refused_property = property.spec->name;
}

void Controls::get(const Property& property, GValue* value) const {
  const std::scoped_lock lock(mutex_);
  property.get(request_.options, value);
}

void Controls::send(const Command& command) {
  const std::scoped_lock lock(mutex_);
  enqueue(command);
}

bool Controls::navigate(GstEvent* event) {
  const std::scoped_lock lock(mutex_);
  const std::optional<Command> command = pointers_.interpret(event, request_.options.pointer_mode);
  if (command) enqueue(*command);
  return command.has_value();
}

Request Controls::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(request_, Request{request_.options, {}});
}

void Controls::cancel() {
  const std::scoped_lock lock(mutex_);
  request_.commands.clear();
  pointers_ = {};
}

void Controls::enqueue(const Command& command) {
  if (command.kind == Command::Kind::kReset) request_.commands.clear();  // it undoes them all
  if (request_.commands.size() < kMaxWaitingCommands) request_.commands.push_back(command);
}

}  // namespace mazesolve
