#pragma once

// nlohmann/json behind small handles, so that its templates are compiled once.

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/function_ref.hpp"

namespace hustings::json {

/// The text is not JSON.
struct SyntaxError : InputError {
  using InputError::InputError;
};

inline constexpr int kMaxDepth = 64;

/// Texts that replace string values of a document, by the value's index among its string values. A long
/// text is passed this way so that it is neither escaped nor scanned.
using Attachments = std::map<std::size_t, std::string_view>;

struct Node;
struct NodeTree;

/// A value being read. Asking for the wrong kind throws an InputError that gives the path to it.
/// It must not outlive the Reader it came from.
class Reader {
 public:
  Reader(const Node& value, std::string_view name, const Reader* parent = nullptr, std::size_t position = 0)
      : value_(&value), parent_(parent), name_(name), position_(position) {}

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;

  [[nodiscard]] bool get_boolean() const;
  [[nodiscard]] double get_number() const;
  [[nodiscard]] long long get_integer(double lowest, double highest) const;
  [[nodiscard]] const std::string& get_string() const;
  /// The length of a list.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Reader get_item(std::size_t position) const;
  [[nodiscard]] std::optional<Reader> find_member(std::string_view name) const;
  void for_each_member(FunctionRef<void(const std::string& name, const Reader&)> visit) const;
  /// This value as JSON text.
  [[nodiscard]] std::string to_json() const;

  /// Throws "path: problem".
  [[noreturn]] void throw_error(std::string_view problem) const;

 private:
  [[nodiscard]] std::string get_path() const;

  const Node* value_;
  const Reader* parent_;
  std::string_view name_;  ///< empty for an item of a list
  std::size_t position_;
};

/// A value being written. It is valid until a sibling is added to its list.
class Writer {
 public:
  explicit Writer(nlohmann::json& value) : value_(&value) {}

  void set_boolean(bool value) const;
  /// A value that is not finite becomes null.
  void set_number(double value) const;
  void set_integer(long long value) const;
  void set_string(std::string_view value) const;
  void set_array() const;
  void set_object() const;
  [[nodiscard]] Writer append_item() const;
  [[nodiscard]] Writer add_member(std::string_view name) const;

 private:
  nlohmann::json* value_;
};

/// A parsed document.
class Document {
 public:
  /// Rejects text that is not JSON, or nests beyond kMaxDepth. `name` begins every message.
  Document(std::string_view text, std::string name, const Attachments& attachments = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  [[nodiscard]] Reader get_reader() const;

 private:
  std::unique_ptr<NodeTree> tree_;
  std::string name_;
};

/// A document being written.
class DocumentBuilder {
 public:
  DocumentBuilder();
  DocumentBuilder(const DocumentBuilder&) = delete;
  DocumentBuilder& operator=(const DocumentBuilder&) = delete;
  ~DocumentBuilder();

  Writer get_writer() { return Writer(*root_); }
  /// On one line, or indented by the given number of spaces.
  [[nodiscard]] std::string to_json(int indent = -1) const;

 private:
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace hustings::json
