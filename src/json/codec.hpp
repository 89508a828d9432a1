#pragma once

// Reads and writes any value built from numbers, text, dates, indices, named enums, optionals, vectors,
// maps from text and structs with HUSTINGS_FIELDS. An absent member keeps its default, an unknown one is
// rejected, an empty optional is left out, and an infinite number travels as null.

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/date.hpp"
#include "base/fields.hpp"
#include "base/index.hpp"
#include "json/document.hpp"

namespace hustings::json {

/// Takes the first name off a list such as "id, name".
std::string_view pop_name(std::string_view& names);
/// The index of `name` in such a list. Throws InputError, naming `value`, if it is absent.
std::size_t find_name_index(std::string_view names, std::string_view name, const Reader& value);
Date read_date(const Reader& value);

template <class T, template <class...> class Template>
inline constexpr bool kIsInstanceOf = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsInstanceOf<Template<Arguments...>, Template> = true;

template <class T>
void write_value(const Writer& out, const T& value);

template <class T>
void write_member(const Writer& out, std::string_view& names, const T& value) {
  const std::string_view name = pop_name(names);
  if constexpr (kIsInstanceOf<T, std::optional>) {
    if (!value) return;
  }
  write_value(out.add_member(name), value);
}

template <class T>
void write_value(const Writer& out, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    out.set_boolean(value);
  } else if constexpr (std::is_integral_v<T> || kIsInstanceOf<T, Index>) {
    out.set_integer(static_cast<long long>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    out.set_number(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.set_string(value);
  } else if constexpr (std::is_same_v<T, Date>) {
    out.set_string(value.to_iso());
  } else if constexpr (std::is_enum_v<T>) {
    std::string_view names = enum_names(value);
    for (int skipped = 0; skipped < static_cast<int>(value); ++skipped) pop_name(names);
    out.set_string(pop_name(names));
  } else if constexpr (kIsInstanceOf<T, std::optional>) {
    if (value) write_value(out, *value);
  } else if constexpr (kIsInstanceOf<T, std::vector>) {
    out.set_array();
    for (const typename T::value_type& item : value) write_value(out.append_item(), item);
  } else if constexpr (kIsInstanceOf<T, std::map>) {
    out.set_object();
    for (const auto& [name, item] : value) write_value(out.add_member(name), item);
  } else {
    out.set_object();
    std::string_view names = T::kFieldNames;
    value.apply_to_fields([&](const auto&... field) { (write_member(out, names, field), ...); });
  }
}

template <class T>
void read_value(const Reader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.get_boolean();
  } else if constexpr (std::is_integral_v<T>) {
    constexpr double kExact = 9007199254740991.0;  // 2^53 - 1
    using Limits = std::numeric_limits<T>;
    value = static_cast<T>(in.get_integer(std::max(static_cast<double>(Limits::min()), -kExact),
                                          std::min(static_cast<double>(Limits::max()), kExact)));
  } else if constexpr (kIsInstanceOf<T, Index>) {
    read_value(in, value.value);
  } else if constexpr (std::is_floating_point_v<T>) {
    value = in.is_null() ? std::numeric_limits<T>::infinity() : static_cast<T>(in.get_number());
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.get_string();
  } else if constexpr (std::is_same_v<T, Date>) {
    value = read_date(in);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(find_name_index(enum_names(value), in.get_string(), in));
  } else if constexpr (kIsInstanceOf<T, std::optional>) {
    value.reset();
    if (!in.is_null()) read_value(in, value.emplace());
  } else if constexpr (kIsInstanceOf<T, std::vector>) {
    value = T(in.size());
    for (std::size_t i = 0; i < value.size(); ++i) read_value(in.get_item(i), value[i]);
  } else if constexpr (kIsInstanceOf<T, std::map>) {
    value.clear();
    in.for_each_member([&](const std::string& name, const Reader& item) { read_value(item, value[name]); });
  } else {
    in.for_each_member([&](const std::string& name, const Reader& item) {
      std::size_t index = find_name_index(T::kFieldNames, name, item);
      value.apply_to_fields(
          [&](auto&... field) { ((index-- == 0 ? read_value(item, field) : void()), ...); });
    });
  }
}

template <class T>
std::string encode(const T& value, int indent = -1) {
  DocumentBuilder document;
  write_value(document.get_writer(), value);
  return document.to_json(indent);
}

/// `name` says what the text is, such as a file's name, and begins every message.
template <class T>
T decode(std::string_view text, std::string name) {
  T value{};
  read_value(Document(text, std::move(name)).get_reader(), value);
  return value;
}

}  // namespace hustings::json
