// The kiosk's key file, checked as its user does: with no display.

#include <algorithm>
#include <array>
#include <filesystem>
#include <regex>

#include "examples/media.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

Outcome check(const std::string& file = "kiosk.ini") {
  return run({g_getenv("MAZESOLVE_KIOSK"), "--check", "--config", file});
}

void expect_sound(const Outcome& outcome) {
  ck_assert_msg(outcome.status == 0 && outcome.err.empty(), "%.900s", outcome.err.c_str());
}

struct Mistake {
  const char* text;  ///< it is in the last line
  const char* cause;
};

constexpr auto kMistakes = std::to_array<Mistake>({
    {"title = Mazes", "expected a group first"},
    {"# Ours\n\n[Kiosk]", "there is no group [Kiosk]"},
    {"[kiosk]\ntitle: Mazes", "expected 'key = value'"},
    {"[kiosk]\ntitel = Mazes", "titel: no such key"},
    {"[kiosk]\ntitle = Irrg\xe4rten", "not UTF-8"},
    {"[kiosk]\nidle = 5\n\nidle = 6", "already set at kiosk.ini:2"},
    {"[kiosk]\nidle = 90 # seconds", "a whole number from 1"},
    {"[kiosk]\ncells = 400", "from 5 to 30"},
    {"[kiosk]\nmirror = ja", "true or false"},
    {"[kiosk]\nsize = big", "WxH"},
    {"[kiosk]\ncontrols = hint, help", "no control 'help'"},
    {"[kiosk]\nlanguage = tlh", "no translation for 'tlh'"},
    {"[kiosk]\nlogo =", "no value"},
    {"[kiosk]\nlogo = gone.png", "gone.png"},
    {"[kiosk]\nlogo = bad.css", "bad.css"},
    {"[kiosk]\nstyle = gone.css", "gone.css"},
    {"[kiosk]\nstyle = bad.css", "bad.css:2"},
    {"[kiosk]\nsource = gone.mkv", "No such file"},
    {"[kiosk]\nsource = cut.png", "cut.png"},
    {"[kiosk]\nsource = nonsense://maze", "such a URI"},
    {"[kiosk]\n[mazesolve]\ncolour = red", "colour: no such property"},
    {"[mazesolve]\nalgorithm = guess", "not a value that it takes"},
    {"[mazesolve]\ncalibration = gone.yaml", "No such file"},
});

START_TEST(a_mistake_is_named_with_its_line) {
  enter_empty_folder();
  write_file("bad.css", "window {\n  colour: red;\n}\n");
  write_file("cut.png", "\x89PNG\r\n\x1a\n");
  const std::string text = kMistakes.at(_i).text;
  write_file("kiosk.ini", text + "\n");
  const Outcome outcome = check();
  const std::string line = std::to_string(std::ranges::count(text, '\n') + 1);
  ck_assert_int_eq(outcome.status, 1);
  ck_assert_msg(outcome.err.starts_with("mazesolve-kiosk: kiosk.ini:" + line + ": ") &&
                    contains(outcome.err, kMistakes.at(_i).cause) &&
                    std::ranges::count(outcome.err, '\n') == 1,
                "%.900s", outcome.err.c_str());
}
END_TEST

START_TEST(a_file_from_notepad_is_read_where_it_lies) {
  enter_empty_folder();
  std::filesystem::create_directory("exhibit");
  write_picture("exhibit/our logo.png");
  write_file("exhibit/kiosk.ini",
             "\uFEFF[kiosk]\r\n; Ours\r\n  logo = \"our logo.png\" \r\nlanguage=fr\r\nidle=5");
  expect_sound(check("exhibit/kiosk.ini"));
}
END_TEST

START_TEST(the_installed_file_is_sound_with_every_line_in_use) {
  enter_empty_folder();
  const std::string sample = read_file(SOURCE_DIR "/tools/kiosk/data/kiosk.ini");
  const std::string all = std::regex_replace(sample, std::regex("\n#([a-z-]+ =)"), "\n$1");
  ck_assert(contains(all, "\nlogo ="));
  write_picture("logo.png");
  write_file("style.css", "@define-color night #402020;\n#hint { background: orange; }");
  for (const std::string& text : {sample, all}) {
    write_file("kiosk.ini", text);
    expect_sound(check());
  }
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("kiosk-config", {{a_mistake_is_named_with_its_line, kMistakes.size()},
                                    {a_file_from_notepad_is_read_where_it_lies},
                                    {the_installed_file_is_sound_with_every_line_in_use}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
