// The command on network cameras, which the tests serve on the loopback address.

#include <gst/rtsp-server/rtsp-server.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

void write_frame() {
  enter_empty_folder();
  g_setenv("no_proxy", "127.0.0.1", TRUE);
  write_picture("maze.jpg", marked_sheet(), {"-type", "TrueColor", "-extent", "352x352"});
}

void send_part(GOutputStream* client, const std::string& jpeg) {
  g_output_stream_printf(client, nullptr, nullptr, nullptr,
                         "--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %zu\r\n\r\n",
                         jpeg.size());
  g_output_stream_write_all(client, jpeg.data(), jpeg.size(), nullptr, nullptr, nullptr);
  g_output_stream_printf(client, nullptr, nullptr, nullptr, "\r\n");
}

START_TEST(an_http_camera_is_solved_and_recorded_frame_by_frame) {
  constexpr int kFrames = 4;
  write_frame();
  g_autoptr(GSocketListener) listener = g_socket_listener_new();
  g_autoptr(GSocketAddress) loopback = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) bound = nullptr;
  ck_assert(g_socket_listener_add_address(listener, loopback, G_SOCKET_TYPE_STREAM,
                                          G_SOCKET_PROTOCOL_TCP, nullptr, &bound, nullptr));
  g_autofree gchar* uri = g_strdup_printf(
      "http://127.0.0.1:%d/", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  Program recorder(command({uri, "--json", "--set", "post-every-frame=true", "-o", "out.mp4"}));
  g_autoptr(GSocketConnection) connection =
      g_socket_listener_accept(listener, nullptr, nullptr, nullptr);
  GOutputStream* client = g_io_stream_get_output_stream(G_IO_STREAM(connection));
  g_output_stream_printf(
      client, nullptr, nullptr, nullptr,
      "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n");

  // No frame is sent until the last has had its result, so any buffering would stall.
  const std::string jpeg = read_file("maze.jpg");
  for (int sent = 1; sent <= kFrames; ++sent) {
    send_part(client, jpeg);
    send_part(client, jpeg.substr(0, 100));
    wait_until("the frame has its result", [&] {
      const std::string lines = recorder.out();
      return std::count(lines.begin(), lines.end(), '\n') == sent;
    });
  }
  recorder.signal(SIGINT);
  const Outcome outcome = recorder.wait();
  ck_assert_msg(outcome.status == 0, "%.900s", outcome.err.c_str());
  ck_assert_int_eq(count_frames("out.mp4"), kFrames);
}
END_TEST

START_TEST(an_rtsp_camera_may_have_a_metadata_track) {
  write_frame();
  gst_init(nullptr, nullptr);
  GstRTSPMediaFactory* camera = gst_rtsp_media_factory_new();
  gst_rtsp_media_factory_set_protocols(camera, GST_RTSP_LOWER_TRANS_TCP);
  gst_rtsp_media_factory_set_launch(
      camera,
      "( filesrc location=maze.jpg ! jpegdec ! videoconvert ! imagefreeze is-live=true"
      " ! video/x-raw,format=I420,framerate=10/1 ! x264enc tune=zerolatency key-int-max=5"
      " ! rtph264pay name=pay0 config-interval=-1"
      " audiotestsrc is-live=true ! rtpL16pay pt=107 ! capssetter name=pay1 replace=true"
      " caps=\"application/x-rtp,media=application,payload=107,clock-rate=90000,"
      "encoding-name=VND.ONVIF.METADATA\" )");
  GstRTSPServer* server = gst_rtsp_server_new();
  g_object_set(server, "address", "127.0.0.1", "service", "0", nullptr);
  g_autoptr(GstRTSPMountPoints) paths = gst_rtsp_server_get_mount_points(server);
  gst_rtsp_mount_points_add_factory(paths, "/camera", camera);
  ck_assert_uint_ne(gst_rtsp_server_attach(server, nullptr), 0);
  std::thread(g_main_loop_run, g_main_loop_new(nullptr, FALSE)).detach();

  g_autofree gchar* uri =
      g_strdup_printf("rtsp://127.0.0.1:%d/camera", gst_rtsp_server_get_bound_port(server));
  expect_route({uri, "--duration", "0.5", "-o", "out.mp4"});
  ck_assert_int_gt(count_red(read_picture("out.mp4")), 300);
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("network cameras", {{an_http_camera_is_solved_and_recorded_frame_by_frame},
                                       {an_rtsp_camera_may_have_a_metadata_track}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
