#include "harness.hpp"

#ifdef WITH_LEAK_SANITIZER
#include <sanitizer/lsan_interface.h>

// GLib abandons the table of quarks that it made at start-up, so leaks count only from `main` on.
// A suppression would need whole stacks, which make every allocation many times slower.
[[gnu::used, gnu::section(".preinit_array")]] static void (*const kBeforeGlib)() = __lsan_disable;

// Fontconfig keeps offsets in place of pointers, which the leak check cannot follow.
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libfontconfig.so";
}
#endif

namespace mazesolve::test {

int run_element_suite(const char* name, std::initializer_list<ElementCase> cases) {
#ifdef WITH_LEAK_SANITIZER
  __lsan_enable();
#endif
  gst_check_init(nullptr, nullptr);
  Suite* suite = suite_create(name);
  TCase* group = tcase_create(name);
  tcase_set_timeout(group, 0);  // Meson's limit catches a hang
  suite_add_tcase(suite, group);
  for (const ElementCase& entry : cases) {
    __gst_tcase_add_test(group, entry.test, entry.name, 0, 0, 0, entry.repeats);
  }
  return gst_check_run_suite(suite, name, name) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

Pipeline::Pipeline(const std::string& description) {
  GError* error = nullptr;
  GstElement* pipeline = gst_parse_launch(description.c_str(), &error);
  ck_assert_msg(!error, "%s: %s", description.c_str(), error ? error->message : "");
  pipeline_.reset(GST_ELEMENT(gst_object_ref_sink(pipeline)));
}

Pipeline::~Pipeline() {
  gst_element_set_state(get(), GST_STATE_NULL);
}

Owned<GstElement> Pipeline::element(const char* name) const {
  Owned<GstElement> found(gst_bin_get_by_name(GST_BIN(get()), name));
  ck_assert_msg(found != nullptr, "no element named %s", name);
  return found;
}

std::string Pipeline::run() {
  const Owned<GstBus> bus(gst_element_get_bus(get()));
  gst_element_set_state(get(), GST_STATE_PLAYING);
  while (true) {
    const Owned<GstMessage> message(gst_bus_timed_pop(bus.get(), GST_CLOCK_TIME_NONE));
    if (message->type == GST_MESSAGE_EOS) return "";
    if (message->type == GST_MESSAGE_ERROR) {
      GError* error = nullptr;
      gst_message_parse_error(message.get(), &error, nullptr);
      return Owned<GError>(error)->message;
    }
    if (gst_message_has_name(message.get(), "mazesolve")) {
      results_.emplace_back(gst_structure_copy(gst_message_get_structure(message.get())));
    }
  }
}

GstVideoInfo info_of(const GstCaps* caps) {
  GstVideoInfo info;
  ck_assert(gst_video_info_from_caps(&info, caps));
  return info;
}

std::vector<guint8> bytes_of(GstBuffer* buffer) {
  std::vector<guint8> bytes(gst_buffer_get_size(buffer));
  gst_buffer_extract(buffer, 0, bytes.data(), bytes.size());
  return bytes;
}

std::vector<double> doubles_of(const GstStructure* fields, const char* name) {
  const GValue* array = gst_structure_get_value(fields, name);
  std::vector<double> numbers(array ? gst_value_array_get_size(array) : 0);
  for (guint i = 0; i < numbers.size(); ++i) {
    numbers[i] = g_value_get_double(gst_value_array_get_value(array, i));
  }
  return numbers;
}

std::vector<Point> points_of(const GstStructure* fields, const char* name) {
  const std::vector<double> numbers = doubles_of(fields, name);
  std::vector<Point> points;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    points.push_back({numbers[i], numbers[i + 1]});
  }
  return points;
}

}  // namespace mazesolve::test
