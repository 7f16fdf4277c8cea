// Runs programs as a user would, in a scratch folder. Any failure here fails the test.
#pragma once

#include <gio/gio.h>

#include <functional>
#include <string>
#include <vector>

namespace mazesolve::test {

using Words = std::vector<std::string>;

struct Outcome {
  int status = 0;  ///< the exit status, or minus the signal that killed it
  std::string out, err;
};

/// It is killed when this goes out of scope, or the test dies.
class Program {
 public:
  explicit Program(const Words& words);
  ~Program();
  Program(const Program&) = delete;

  void signal(int number);
  Outcome wait();
  /// What it has written so far.
  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;

 private:
  std::string log_;  ///< the start of its output files' paths
  GSubprocess* process_;
};

Outcome run(const Words& words);
/// For a program that must succeed. Gives its output, without the space round it.
std::string tool(const Words& words);
/// Polls; only a hang runs out of patience.
void wait_until(const char* what, const std::function<bool()>& condition);

Words operator+(Words first, const Words& second);
bool contains(const std::string& text, const std::string& part);

std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& bytes);
/// The names in the current folder, sorted.
Words files_here();

/// Holds every test's folder; `main` owns it.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
};

/// Moves this test into an empty folder, with no camera plugged in.
void enter_empty_folder();
/// `description` is as camera/v4l2src.cpp reads it.
void plug_in_camera(const std::string& description);
void unplug_camera();

}  // namespace mazesolve::test
