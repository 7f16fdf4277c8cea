#include "command/job.hpp"

#include "command/bus_faults.hpp"
#include "command/properties.hpp"
#include "support/snapshot.hpp"

namespace mazesolve::command {
namespace {

constexpr GstClockTime kPollInterval = 50 * GST_MSECOND;  // a Ctrl-C seems to act at once

bool comes_from(GstMessage* message, GstElement* element) {
  return gst_object_has_as_ancestor(GST_MESSAGE_SRC(message), GST_OBJECT(element));
}

/// The pipeline's own end waits for every sink, which a closed window never answers.
bool is_end_of(GstMessage* message, GstElement* bin) {
  if (!gst_message_has_name(message, "GstBinForwarded")) return false;
  g_autoptr(GstMessage) inner = nullptr;
  gst_structure_get(gst_message_get_structure(message), "message", GST_TYPE_MESSAGE, &inner,
                    nullptr);
  return GST_MESSAGE_TYPE(inner) == GST_MESSAGE_EOS && comes_from(inner, bin);
}

bool is_resource_fault(GstMessage* warning) {
  g_autoptr(GError) reason = nullptr;
  gst_message_parse_warning(warning, &reason, nullptr);
  return reason->domain == GST_RESOURCE_ERROR;
}

bool says_window_closed(GstMessage* error) {
  g_autoptr(GError) reason = nullptr;
  gst_message_parse_error(error, &reason, nullptr);
  return g_error_matches(reason, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND);
}

}  // namespace

Job::Job(const Options& options, const Plan& plan)
    : options_(options),
      plan_(plan),
      pipeline_(GST_ELEMENT(gst_object_ref_sink(gst_pipeline_new(nullptr)))),
      gates_(options.duration) {
  if (plan.input.kind == Input::Kind::kPicture) page_ = plan.input.is_pdf ? options.pages.first : 1;
  Chain chain(pipeline_.get());
  blaming(plan.input.name, [&] {
    Source::SoundHandler on_sound;
    if (plan.container) on_sound = [this](GstPad* decoded) { add_sound(decoded); };
    source_.emplace(chain, plan.input, options, true, on_sound);
    add_solver(chain);
    if (plan.container || plan.window) chain.add("tee");
  });
  if (plan.window) {
    blaming("window", [&] { window_.emplace(pipeline_.get(), chain.tail()); });
    if (plan.container || plan.input.kind == Input::Kind::kCamera) window_->make_preview();
  }
  if (plan.output) output_.emplace(*plan.output);
  if (options.map) map_.emplace(*options.map);
  if (plan.container) {
    g_object_set(pipeline_.get(), "message-forward", TRUE, nullptr);
    blaming(*plan.output, [&] {
      recorder_.emplace(pipeline_.get(), chain.tail(), *plan.container, output_->draft(),
                        plan.input.is_live());
    });
  }
  // The tee's last branch, as it has no queue: it holds the first frame until the others are ready.
  observer_.emplace(chain, plan.picture_format.has_value());
}

Job::~Job() {
  shut_down();
}

void Job::add_solver(Chain& chain) {
  solver_ = chain.add("mazesolve");
  if (!plan_.output && !plan_.window) g_object_set(solver_, "draw", FALSE, nullptr);
  set_properties(solver_, options_);
  if (plan_.input.kind == Input::Kind::kPicture && plan_.container) {
    storyboard_.emplace(solver_, options_.duration);
  }
  g_autoptr(GstPad) entry = gst_element_get_static_pad(solver_, "sink");
  gates_.add(entry);
}

void Job::shut_down() {
  if (window_) window_->detach();
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
}

void Job::add_sound(GstPad* decoded) {
  reporting_to(recorder_->bin(), [&] {
    if (GstPad* entry = recorder_->add_sound(decoded)) {
      gates_.add(entry);
    } else {
      complain(plan_.input.name + ": a sound track began too late, and is left out");
    }
  });
}

Tally Job::run(const Interruption& interrupted) {
  const Owned<GstBus> bus(gst_element_get_bus(pipeline_.get()));
  const bool started =
      gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE;
  while (!done_) {
    const Owned<GstMessage> message(gst_bus_timed_pop(bus.get(), kPollInterval));
    try {
      if (message) handle(message.get());
    } catch (const Fault& fault) {
      fail(fault);
    }
    if (!message && !started) fail(Fault(plan_.input.name, "it cannot be opened"));
    if (!message && source_->has_given_up()) fail(Fault(plan_.input.name, "the video is damaged"));

    if (window_ && source_->sets_own_pace()) window_->make_preview();

    const Tally tally = observer_->tally();
    if (interrupted || Window::is_lost()) interrupt();
    // Results that are still on the bus are printed first.
    if (plan_.picture_format && tally.solved > 0 && !gst_bus_have_pending(bus.get())) {
      stop();
    }
    if (stop_deadline_ && std::chrono::steady_clock::now() > *stop_deadline_) {
      fail(Fault(*plan_.output, "the recording could not be finished"));
      done_ = true;
    }
    progress_.show(tally, length());
  }
  if (!stopped_ && !gates_.timed_out() && !plan_.input.is_live() && source_->ended_early()) {
    fail(Fault(plan_.input.name, "the video is damaged: its end is missing"));
  }
  shut_down();
  progress_.clear();

  Tally tally = observer_->tally();
  if (tally.frames == 0) {
    fail(Fault(plan_.input.name,
               interrupted ? "stopped before its first frame" : "no frame could be read"));
  }
  save(tally);
  if (storyboard_ && storyboard_->is_searching()) {
    complain(*plan_.output + ": the video ends before the search does, so it shows no path");
  }
  return tally;
}

std::optional<double> Job::length() const {
  if (storyboard_) return storyboard_->length();
  return options_.duration ? options_.duration : source_->length();
}

void Job::handle(GstMessage* message) {
  switch (GST_MESSAGE_TYPE(message)) {
    case GST_MESSAGE_ELEMENT:
      if (recorder_ && is_end_of(message, recorder_->bin())) {
        done_ = recording_complete_ = true;
      } else if (options_.json && comes_from(message, solver_)) {
        progress_.clear();
        if (!print_line(to_json(gst_message_get_structure(message), plan_.input.name, page_)))
          interrupt();
      }
      break;
    case GST_MESSAGE_WARNING:
      if (comes_from(message, solver_)) {
        progress_.clear();
        complain(cause_of(message));
      } else if (window_ && comes_from(message, window_->bin()) && !plan_.output &&
                 is_resource_fault(message)) {
        fail(Fault("window", cause_of(message)));  // autovideosink would go on with no picture
      }
      break;
    case GST_MESSAGE_ERROR:
      handle_error(message);
      break;
    case GST_MESSAGE_EOS:
      done_ = true;
      break;
    default:
      break;
  }
}

void Job::handle_error(GstMessage* error) {
  const GstFlowReturn flow = flow_of(error);
  if (recorder_ && comes_from(error, recorder_->bin())) {
    fail(Fault(*plan_.output, cause_of(error)));
    done_ = true;
  } else if (stop_deadline_) {
    return;  // the rest of the pipeline is only reacting to the stop
  } else if (window_ && comes_from(error, window_->bin())) {
    says_window_closed(error) ? interrupt() : fail(Fault("window", cause_of(error)));
  } else if (flow == GST_FLOW_NOT_NEGOTIATED && plan_.input.kind == Input::Kind::kCamera) {
    fail(Fault(plan_.input.name, "the camera has no such size or frame rate"));
  } else if (flow != GST_FLOW_OK) {
    fail(Fault(plan_.input.name, std::string("it is damaged or cannot be decoded (") +
                                     gst_flow_get_name(flow) + ")"));
  } else {
    fail(Fault(plan_.input.name, cause_of(error)));
  }
}

void Job::stop() {
  if (done_ || stop_deadline_) return;
  stopped_ = true;
  // A muxer that has had no frame cannot finish a file, and `mp4mux` complains if it is asked to.
  if (recorder_ && observer_->tally().frames > 0) {
    gates_.close();
    stop_deadline_ = std::chrono::steady_clock::now() + kStopPatience;
  } else {
    done_ = true;
  }
}

void Job::interrupt() {
  if (!done_ && !stop_deadline_) interrupted_ = true;
  stop();
}

void Job::fail(const Fault& fault) {
  if (!fault_) fault_ = fault;
  stop();
}

void Job::save(const Tally& tally) {
  const bool is_live = plan_.input.is_live();
  if (!fault_ && interrupted_ && recorder_ && !is_live && output_->replaces_another()) {
    fault_ = Fault(*plan_.output, "stopped early, so the earlier file stays");
  }
  if (fault_) {
    // What a camera saw cannot be filmed again, so even an unfinished recording of it stays.
    if (!recorder_ || tally.frames == 0 || !(recording_complete_ || is_live)) throw Fault(*fault_);
    output_->keep();
    throw std::runtime_error(std::string(fault_->what()) + "; what was recorded is in " +
                             output_->draft().string());
  }
  if (plan_.picture_format) {
    blaming(*plan_.output, [&] {
      output_->write(encode_picture(observer_->take_frame().get(), *plan_.picture_format));
    });
  }
  if (output_) output_->commit();
  if (map_) save_map(tally);
}

void Job::save_map(const Tally& tally) {
  g_auto(GValue) size = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(solver_), "maze-size", &size);
  map_->save(tally.scene, gst_value_array_get_size(&size) > 0);
}

}  // namespace mazesolve::command
