#include "examples/kiosk/screen.hpp"

#include <X11/extensions/XI2.h>
#include <gio/gunixsocketaddress.h>
#include <xorg/xf86-input-inputtest-protocol.h>

#include <csignal>
#include <filesystem>
#include <format>
#include <opencv2/imgproc.hpp>
#include <span>

#include "solver/suite.hpp"

// Last, as its macros break OpenCV's headers.
#include <X11/Xutil.h>

namespace mazesolve::test {
namespace {

constexpr double kAxisEnd = 0xffff;

// It is given no real device.
constexpr const char* kServerConfig = R"(
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 32768
EndSection
Section "Monitor"
  Identifier "monitor"
  HorizSync 1-1000
  VertRefresh 1-1000
  Modeline "whole" 100 {0} 2000 2010 2020 {1} 2000 2010 2020
  Option "PreferredMode" "whole"
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  Monitor "monitor"
  DefaultDepth 24
  SubSection "Display"
    Modes "whole"
    Virtual {0} {1}
  EndSubSection
EndSection
Section "InputDevice"
  Identifier "touch"
  Driver "inputtest"
  Option "DeviceType" "Touch"
  Option "SocketPath" "{2}"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "touch" "CorePointer"
EndSection
)";

}  // namespace

template <typename Event>
void Screen::send(const Event& event) {
  ck_assert(g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(driver_)), &event,
                                      sizeof event, nullptr, nullptr, nullptr));
}

template <typename Response>
void Screen::await() {
  Response response;
  gsize size = 0;
  g_input_stream_read_all(g_io_stream_get_input_stream(G_IO_STREAM(driver_)), &response,
                          sizeof response, &size, nullptr, nullptr);
  ck_assert_uint_eq(size, sizeof response);
}

Screen::Screen(cv::Size size, Hand hand) : size_(size), hand_(hand) {
  const std::string socket = std::filesystem::absolute("touch.socket");
  write_file("xorg.conf", std::format(kServerConfig, size.width, size.height, socket));
  server_.emplace(Words{"/usr/lib/xorg/Xorg", "-config", std::filesystem::absolute("xorg.conf"),
                        "-logfile", "xorg.log", "-displayfd", "1", "-nolisten", "tcp", "-noreset"});
  g_autoptr(GSocketClient) client = g_socket_client_new();
  g_autoptr(GSocketAddress) address = g_unix_socket_address_new(socket.c_str());
  wait_until("the X server's driver listens", [&] {
    ck_assert_msg(!contains(server_->err(), "Fatal"), "%.2000s", server_->err().c_str());
    driver_ = g_socket_client_connect(client, G_SOCKET_CONNECTABLE(address), nullptr, nullptr);
    return driver_ != nullptr;
  });
  send(xf86ITEventClientVersion{{sizeof(xf86ITEventClientVersion), XF86IT_EVENT_CLIENT_VERSION},
                                XF86IT_PROTOCOL_VERSION_MAJOR,
                                XF86IT_PROTOCOL_VERSION_MINOR});
  await<xf86ITResponseServerVersion>();
  wait_until("the X server is ready", [&] { return server_->out().ends_with('\n'); });
  g_setenv("DISPLAY", std::format(":{}", std::stoi(server_->out())).c_str(), TRUE);
}

Screen::~Screen() {
  server_->signal(SIGTERM);  // so that it takes its socket away
  server_->wait();
  g_object_unref(driver_);
}

cv::Mat3b Screen::picture() const {
  Display* display = XOpenDisplay(nullptr);
  ck_assert_ptr_nonnull(display);
  XImage* image = XGetImage(display, DefaultRootWindow(display), 0, 0, size_.width, size_.height,
                            AllPlanes, ZPixmap);
  cv::Mat3b shown;
  cv::cvtColor(cv::Mat(size_, CV_8UC4, image->data, image->bytes_per_line), shown,
               cv::COLOR_BGRA2RGB);
  XDestroyImage(image);
  XCloseDisplay(display);
  return shown;
}

void Screen::drag(const std::vector<cv::Point>& points) {
  if (hand_ == Hand::kFinger) {
    ++touches_;
    touch(XI_TouchBegin, points.front());
    for (const cv::Point& point : std::span(points).subspan(1)) touch(XI_TouchUpdate, point);
    touch(XI_TouchEnd, points.back());
    return;
  }
  Words words{"xdotool"};
  for (const cv::Point& point : points) {
    words.append_range(Words{"mousemove", std::to_string(point.x), std::to_string(point.y)});
    words.append_range(&point == points.data() ? Words{"mousedown", "1"} : Words{"sleep", "0.01"});
  }
  tool(words + Words{"mouseup", "1"});
}

void Screen::touch(int type, cv::Point point) {
  xf86ITEventTouch event{
      {sizeof event, XF86IT_EVENT_TOUCH}, touches_, static_cast<unsigned>(type), {}};
  event.valuators.mask[0] = 0b11;
  event.valuators.valuators[0] = (point.x + 0.5) / size_.width * kAxisEnd;
  event.valuators.valuators[1] = (point.y + 0.5) / size_.height * kAxisEnd;
  send(event);
  send(xf86ITEventWaitForSync{{sizeof(xf86ITEventWaitForSync), XF86IT_EVENT_WAIT_FOR_SYNC}});
  await<xf86ITResponseSyncFinished>();
}

}  // namespace mazesolve::test
