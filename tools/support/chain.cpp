#include "support/chain.hpp"

#include <stdexcept>
#include <string>

namespace mazesolve {

GstElement* Chain::add(const char* factory, Properties properties) {
  GstElement* element = gst_element_factory_make(factory, nullptr);
  if (element == nullptr) {
    throw std::runtime_error(std::string("GStreamer's ") + factory + " element is not installed");
  }
  for (const auto& [name, value] : properties) {
    gst_util_set_object_arg(G_OBJECT(element), name, value);
  }
  return add(element);
}

GstElement* Chain::add(GstElement* floating) {
  gst_bin_add(GST_BIN(bin_), floating);
  if (tail_ != nullptr && !gst_element_link(tail_, floating)) {
    throw std::runtime_error(std::string(GST_ELEMENT_NAME(tail_)) + " cannot feed " +
                             GST_ELEMENT_NAME(floating));
  }
  return tail_ = floating;
}

GstElement* Chain::add_caps(GstCaps* caps) {
  g_autoptr(GstCaps) owned = caps;
  GstElement* filter = add("capsfilter");
  g_object_set(filter, "caps", owned, nullptr);
  return filter;
}

void rule_out(const char* factory) {
  g_autoptr(GstElementFactory) found = gst_element_factory_find(factory);
  if (found) gst_plugin_feature_set_rank(GST_PLUGIN_FEATURE(found), GST_RANK_NONE);
}

}  // namespace mazesolve
