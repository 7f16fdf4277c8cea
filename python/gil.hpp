// Lets other Python threads run.
#pragma once

#include <Python.h>
#include <unistd.h>

namespace mazesolve::python {

/// As `pybind11::gil_scoped_release`, which aborts a program that ends while a daemon thread has
/// one.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Python is ending, and unwinds this thread. It waits for the process to end instead.
      while (true) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace mazesolve::python
