// What an element offers its users: properties, as views of a plain struct whose initial values
// are their defaults, and action signals.
#pragma once

#include <gst/gst.h>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace mazesolve {

inline constexpr auto kFixedOnceStarted =
    static_cast<GParamFlags>(G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY);
inline constexpr auto kPropertyFlags = static_cast<GParamFlags>(
    G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING);
inline constexpr auto kControllable =
    static_cast<GParamFlags>(kPropertyFlags | GST_PARAM_CONTROLLABLE);

/// What `gst-inspect-1.0` says of a property.
struct Label {
  const char* name;
  const char* nick;
  const char* blurb;
};

template <typename Enum>
struct Choice {
  Enum value;
  const char* nick;
  const char* meaning;
};

template <typename Options>
struct PropertyOf {
  GParamSpec* spec;
  /// Returns false, and changes nothing, for an array that is not valid.
  std::function<bool(Options&, const GValue*)> set;
  std::function<void(const Options&, GValue*)> get;

  /// Gives a class its properties. Each `Options` belongs to one class.
  static void install(GObjectClass* object, std::vector<PropertyOf> properties) {
    installed() = std::move(properties);
    guint id = 0;
    for (const PropertyOf& property : installed()) {
      g_object_class_install_property(object, ++id, property.spec);
    }
  }

  /// The one that GObject means in a call to `set_property` or `get_property`.
  static const PropertyOf& with_id(guint id) { return installed()[id - 1]; }

  /// One plain value, which GLib reads with `read` and writes with `write`.
  template <typename T, typename Owner, typename Stored>
  static PropertyOf scalar(T Owner::* member, GParamSpec* spec, Stored (*read)(const GValue*),
                           void (*write)(GValue*, Stored)) {
    return {spec,
            [=](Options& options, const GValue* value) {
              options.*member = static_cast<T>(read(value));
              return true;
            },
            [=](const Options& options, GValue* value) {
              write(value, static_cast<Stored>(options.*member));
            }};
  }

  static PropertyOf flag(bool Options::* member, Label label, GParamFlags flags = kPropertyFlags) {
    return scalar(
        member, g_param_spec_boolean(label.name, label.nick, label.blurb, Options().*member, flags),
        g_value_get_boolean, g_value_set_boolean);
  }

  static PropertyOf integer(int Options::* member, Label label, int least, int most) {
    return scalar(member,
                  g_param_spec_int(label.name, label.nick, label.blurb, least, most,
                                   Options().*member, kPropertyFlags),
                  g_value_get_int, g_value_set_int);
  }

  /// Any 32 bits, such as a colour or a seed.
  static PropertyOf word(std::uint32_t Options::* member, Label label,
                         GParamFlags flags = kPropertyFlags) {
    return scalar(member,
                  g_param_spec_uint(label.name, label.nick, label.blurb, 0, G_MAXUINT32,
                                    Options().*member, flags),
                  g_value_get_uint, g_value_set_uint);
  }

  static PropertyOf amount(double Options::* member, Label label, double most,
                           GParamFlags flags = kPropertyFlags) {
    return scalar(
        member,
        g_param_spec_double(label.name, label.nick, label.blurb, 0, most, Options().*member, flags),
        g_value_get_double, g_value_set_double);
  }

  /// Registers the enumeration as `type_name`, unless another module of this process has.
  template <typename Enum, typename Owner>
  static PropertyOf choice(Enum Owner::* member, Label label, const char* type_name,
                           const std::vector<Choice<Enum>>& choices) {
    GType type = g_type_from_name(type_name);
    if (type == G_TYPE_INVALID) {
      static auto& values = *new std::vector<GEnumValue>;  // GLib keeps a pointer to these for good
      for (const auto& [value, nick, meaning] : choices) {
        values.push_back({static_cast<int>(value), meaning, nick});
      }
      values.push_back({});
      type = g_enum_register_static(type_name, values.data());
      gst_type_mark_as_plugin_api(type, {});
    }
    return scalar(member,
                  g_param_spec_enum(label.name, label.nick, label.blurb, type,
                                    static_cast<int>(Options().*member), kPropertyFlags),
                  g_value_get_enum, g_value_set_enum);
  }

 private:
  static std::vector<PropertyOf>& installed() {
    // Never destroyed: pipelines may still run while the process exits.
    static auto& properties = *new std::vector<PropertyOf>;
    return properties;
  }
};

/// Gives a class an action signal, whose arguments are the ints that `handler` takes.
template <typename... Ints>
void add_action(GObjectClass* object, const char* name, void (*handler)(GstElement*, Ints...)) {
  static_assert((std::is_same_v<Ints, int> && ...));
  std::vector<GType> arguments(sizeof...(Ints), G_TYPE_INT);
  g_signal_newv(name, G_TYPE_FROM_CLASS(object), GSignalFlags(G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION),
                g_cclosure_new(G_CALLBACK(handler), nullptr, nullptr), nullptr, nullptr, nullptr,
                G_TYPE_NONE, arguments.size(), arguments.data());
}

/// The item at `index` of a GstValueArray of ints or of doubles.
inline double number_at(const GValue* array, guint index) {
  const GValue* item = gst_value_array_get_value(array, index);
  return G_VALUE_HOLDS_INT(item) ? g_value_get_int(item) : g_value_get_double(item);
}

inline void append_number(GValue* array, GType type, double number) {
  GValue item = G_VALUE_INIT;
  g_value_init(&item, type);
  if (type == G_TYPE_INT) {
    g_value_set_int(&item, static_cast<int>(number));
  } else {
    g_value_set_double(&item, number);
  }
  gst_value_array_append_and_take_value(array, &item);
}

}  // namespace mazesolve
