// Lets a search that is written as plain nested calls pause, and go on at the next frame.
#pragma once

#include <coroutine>
#include <exception>
#include <limits>
#include <optional>
#include <utility>

namespace mazesolve {

/// A count of pixels passed over. It stands for time, and is the same on every machine.
using Work = double;

/// What a stream does in one frame: about 5 ms on a desktop.
inline constexpr Work kTimeSlice = 1e6;

/// A function that may pause. It starts when it is awaited, or when a `TimeSlicer` is given it.
/// What its arguments refer to must outlive it.
template <typename T>
class [[nodiscard]] Task {
 public:
  struct promise_type;  // NOLINT(readability-identifier-naming): the language's name for it
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type {
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
    };
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void return_value(T result) { value.emplace(std::move(result)); }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::optional<T> value;
    std::exception_ptr error;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool await_ready() const { return handle_.done(); }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    return std::move(*handle_.promise().value);
  }

 private:
  friend class TimeSlicer;
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

/// Runs one task in time slices of limited work.
class TimeSlicer {
 public:
  /// Await it before doing `work`: it pauses if that does not fit in this time slice.
  auto before(Work work) {
    struct Pause {
      TimeSlicer& slicer;
      Work work;
      [[nodiscard]] bool await_ready() const {
        return slicer.spent_ == 0 || slicer.spent_ + work <= slicer.allowance_;
      }
      void await_suspend(std::coroutine_handle<> paused) const { slicer.paused_ = paused; }
      void await_resume() const { slicer.spent_ += work; }
    };
    return Pause{*this, work};
  }

  /// Goes on with `task` for one time slice, and returns its result if it ended.
  template <typename T>
  std::optional<T> run(Task<T>& task, Work allowance) {
    allowance_ = allowance;
    spent_ = 0;
    (paused_ ? std::exchange(paused_, {}) : std::coroutine_handle<>(task.handle_)).resume();
    if (!task.await_ready()) return std::nullopt;
    return std::optional<T>(std::in_place, task.await_resume());
  }

  /// Runs `task` to its end.
  template <typename T>
  T finish(Task<T> task) {
    return std::move(*run(task, std::numeric_limits<Work>::infinity()));
  }

  /// In the last time slice.
  [[nodiscard]] Work spent() const { return spent_; }

 private:
  Work allowance_ = 0;
  Work spent_ = 0;
  std::coroutine_handle<> paused_;
};

}  // namespace mazesolve
