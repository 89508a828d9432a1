// The encoding of the records in packed_records.hpp. A number with few decimals is stored as an integer, its
// digits times 16 plus its decimal places, because integers parse many times faster; any other as a list of
// one.

#include "io/format/packed_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "io/format/packed_records.hpp"
#include "io/import/validation.hpp"
#include "io/table/table.hpp"
#include "json/codec.hpp"

namespace hustings {
namespace {

constexpr int kLatestPackFormat = 2;
constexpr std::string_view kPackSignature = "packed election";
constexpr int kDecimalPlaceRadix = 16;
constexpr double kMaxPackedDigits = 1e14;

using json::kIsInstanceOf;

void write_packed_number(const json::Writer& out, double value) {
  double power = 1;
  for (int places = 0; places < kDecimalPlaceRadix; ++places) {
    if (!(value >= 0 && value * power < kMaxPackedDigits)) break;
    const double digits = std::round(value * power);
    if (digits / power == value)
      return out.set_integer(static_cast<long long>(digits) * kDecimalPlaceRadix + places);
    power *= 10;
  }
  out.set_array();
  out.append_item().set_number(value);
}

double read_packed_number(const json::Reader& in) {
  if (in.is_array()) return in.get_item(0).get_number();
  const long long code = in.get_integer(0, 2 * kDecimalPlaceRadix * kMaxPackedDigits);
  const long long digits = code / kDecimalPlaceRadix;
  double power = 1;
  for (long long places = code % kDecimalPlaceRadix; places > 0; --places) power *= 10;
  return static_cast<double>(digits) / power;
}

template <class T>
bool is_default(const T& value, const T& default_value);

/// The number of fields of `record` up to the last one that differs from its default.
template <class T>
std::size_t count_stored_fields(const T& record) {
  static const T kDefaults{};
  std::size_t index = 0;
  std::size_t stored_count = 0;
  record.apply_to_fields([&](const auto&... field) {
    kDefaults.apply_to_fields([&](const auto&... default_field) {
      ((++index, stored_count = is_default(field, default_field) ? stored_count : index), ...);
    });
  });
  return stored_count;
}

template <class T>
bool is_default(const T& value, const T& default_value) {
  if constexpr (kIsInstanceOf<T, std::optional>) {
    return !value;
  } else if constexpr (kIsInstanceOf<T, std::vector> || kIsInstanceOf<T, std::map>) {
    return value.empty();
  } else if constexpr (requires { T::kFieldNames; }) {
    return count_stored_fields(value) == 0;
  } else {
    return value == default_value;
  }
}

/// Raises `format` to the earliest format that has every field written.
template <class T>
void write_packed(const json::Writer& out, const T& value, int& format) {
  if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
    out.set_integer(static_cast<int>(value));
  } else if constexpr (std::is_same_v<T, double>) {
    write_packed_number(out, value);
  } else if constexpr (std::is_same_v<T, Date>) {
    out.set_integer(value.days);
  } else if constexpr (kIsInstanceOf<T, std::optional>) {
    if (value) write_packed(out, *value, format);
  } else if constexpr (kIsInstanceOf<T, std::vector>) {
    out.set_array();
    for (const auto& item : value) write_packed(out.append_item(), item, format);
  } else if constexpr (requires { T::kFieldNames; }) {
    const std::size_t stored_count = count_stored_fields(value);
    if constexpr (requires { T::kFormat1FieldCount; }) {
      if (stored_count > T::kFormat1FieldCount) format = 2;
    }
    out.set_array();
    std::size_t index = 0;
    value.apply_to_fields([&](const auto&... field) {
      ((index++ < stored_count ? write_packed(out.append_item(), field, format) : void()), ...);
    });
  } else {
    json::write_value(out, value);
  }
}

template <class T>
void read_packed(const json::Reader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.get_integer(0, 1) == 1;
  } else if constexpr (std::is_enum_v<T>) {
    value =
        static_cast<T>(in.get_integer(0, static_cast<double>(std::ranges::count(enum_names(value), ','))));
  } else if constexpr (std::is_same_v<T, double>) {
    value = read_packed_number(in);
  } else if constexpr (std::is_same_v<T, Date>) {
    json::read_value(in, value.days);
  } else if constexpr (kIsInstanceOf<T, std::optional>) {
    if (!in.is_null()) read_packed(in, value.emplace());
  } else if constexpr (kIsInstanceOf<T, std::vector>) {
    value = T(in.size());
    for (std::size_t i = 0; i < value.size(); ++i) read_packed(in.get_item(i), value[i]);
  } else if constexpr (requires { T::kFieldNames; }) {
    const std::size_t size = in.size();
    std::size_t next = 0;
    value.apply_to_fields(
        [&](auto&... field) { ((next < size ? read_packed(in.get_item(next++), field) : void()), ...); });
    if (next < size) in.throw_error("has more fields than this version of Hustings reads. Update Hustings.");
  } else {
    json::read_value(in, value);
  }
}

}  // namespace

std::string pack_election(const Election& election) {
  json::DocumentBuilder document;
  document.get_writer().add_member("hustings").set_string(kPackSignature);
  int format = 1;
  write_packed(document.get_writer().add_member("packed"), convert_to<PackedElection>(election), format);
  document.get_writer().add_member("format").set_integer(format);
  return document.to_json();
}

Election unpack_election(std::string_view text, const std::string& file) {
  if (text.size() > kMaxFileBytes)
    throw_input_error(file, " is over the limit of ", kMaxFileBytes / 1'000'000, " MB.");
  const json::Document document(text, file);
  const json::Reader root = document.get_reader();
  const auto signature = root.is_object() ? root.find_member("hustings") : std::nullopt;
  const auto format = signature ? root.find_member("format") : std::nullopt;
  if (!format || !signature->is_string() || signature->get_string() != kPackSignature) {
    throw_input_error(
        file,
        " is not a packed election. Give an election's directory, or a file that `hustings pack` wrote.");
  }
  if (const long long version = format->get_integer(1, 1e9); version > kLatestPackFormat) {
    throw_input_error(file, " is in format ", version, ", and this version of Hustings reads up to format ",
                      kLatestPackFormat, ". Update Hustings.");
  }
  const auto packed = root.find_member("packed");
  if (!packed) throw_input_error(file, " is damaged: it holds no election.");
  PackedElection stored;
  read_packed(*packed, stored);
  Election election;
  try {
    convert_value(stored, election);
  } catch (const InputError& error) {
    throw_input_error(file, " is damaged: ", error.what(), '.');
  }
  validate_election(election, file);
  return election;
}

}  // namespace hustings
