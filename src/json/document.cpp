#include "json/document.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "json/node.hpp"

namespace hustings::json {
namespace {

void write_node(const Writer& out, const Node& node) {
  switch (node.kind) {
    case NodeKind::null:
      return;
    case NodeKind::boolean:
      return out.set_boolean(node.integer != 0);
    case NodeKind::integer:
      return out.set_integer(node.integer);
    case NodeKind::real:
      return out.set_number(node.real);
    case NodeKind::string:
      return out.set_string(*node.text);
    case NodeKind::array:
      out.set_array();
      for (const Node& item : node.get_children()) write_node(out.append_item(), item);
      return;
    case NodeKind::object:
      out.set_object();
      for (const Node& member : node.get_children()) write_node(out.add_member(*member.key), member);
  }
}

}  // namespace

bool Reader::is_null() const { return value_->kind == NodeKind::null; }
bool Reader::is_number() const { return value_->kind == NodeKind::integer || value_->kind == NodeKind::real; }
bool Reader::is_string() const { return value_->kind == NodeKind::string; }
bool Reader::is_array() const { return value_->kind == NodeKind::array; }
bool Reader::is_object() const { return value_->kind == NodeKind::object; }

bool Reader::get_boolean() const {
  if (value_->kind != NodeKind::boolean) throw_error("must be true or false");
  return value_->integer != 0;
}

double Reader::get_number() const {
  if (!is_number()) throw_error("must be a number");
  return value_->kind == NodeKind::real ? value_->real : static_cast<double>(value_->integer);
}

long long Reader::get_integer(double lowest, double highest) const {
  const double value = get_number();
  if (value != std::floor(value) || value < lowest || value > highest) {
    throw_error(
        concat("must be a whole number from ", format_fixed(lowest, 0), " to ", format_fixed(highest, 0)));
  }
  return static_cast<long long>(value);
}

const std::string& Reader::get_string() const {
  if (!is_string()) throw_error("must be text in double quotes");
  return *value_->text;
}

std::size_t Reader::size() const {
  if (!is_array()) throw_error("must be a list in square brackets");
  return value_->child_count;
}

Reader Reader::get_item(std::size_t position) const {
  if (position >= size()) throw_error(concat("must hold at least ", format_count(position + 1, "item")));
  return {value_->children[position], {}, this, position};
}

std::optional<Reader> Reader::find_member(std::string_view name) const {
  if (!is_object()) throw_error("must be an object in braces");
  const std::span<const Node> members = value_->get_children();
  const auto found = std::ranges::lower_bound(
      members, name, {}, [](const Node& member) { return std::string_view(*member.key); });
  if (found == members.end() || *found->key != name) return std::nullopt;
  return Reader(*found, *found->key, this);
}

void Reader::for_each_member(FunctionRef<void(const std::string&, const Reader&)> visit) const {
  if (!is_object()) throw_error("must be an object in braces");
  for (const Node& member : value_->get_children()) visit(*member.key, Reader(member, *member.key, this));
}

std::string Reader::to_json() const {
  DocumentBuilder document;
  write_node(document.get_writer(), *value_);
  return document.to_json();
}

std::string Reader::get_path() const {
  if (parent_ == nullptr) return std::string(name_);
  if (name_.empty()) return concat(parent_->get_path(), '[', position_, ']');
  return concat(parent_->get_path(), parent_->parent_ == nullptr ? ": " : ".", name_);
}

void Reader::throw_error(std::string_view problem) const { throw_input_error(get_path(), ' ', problem); }

void Writer::set_boolean(bool value) const { *value_ = value; }
void Writer::set_number(double value) const {
  constexpr double kExactIntegers = 1e15;
  if (value == std::floor(value) && std::abs(value) < kExactIntegers) {
    set_integer(static_cast<long long>(value));
  } else {
    *value_ = value;
  }
}
void Writer::set_integer(long long value) const { *value_ = value; }
void Writer::set_string(std::string_view value) const { *value_ = value; }
void Writer::set_array() const { *value_ = nlohmann::json::array(); }
void Writer::set_object() const { *value_ = nlohmann::json::object(); }
Writer Writer::append_item() const { return Writer(value_->emplace_back()); }
Writer Writer::add_member(std::string_view name) const { return Writer((*value_)[name]); }

Document::Document(std::string_view text, std::string name, const Attachments& attachments)
    : tree_(std::make_unique<NodeTree>()), name_(std::move(name)) {
  parse_tree(text, name_, attachments, *tree_);
}

Document::~Document() = default;

Reader Document::get_reader() const { return {tree_->root, name_}; }

DocumentBuilder::DocumentBuilder() : root_(std::make_unique<nlohmann::json>()) {}
DocumentBuilder::~DocumentBuilder() = default;

std::string DocumentBuilder::to_json(int indent) const {
  return root_->dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace hustings::json
