#include "json/node.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace hustings::json {
namespace {

/// Sorts `members` by key and keeps the last of each key. Returns the number kept.
std::size_t sort_members(std::span<Node> members) {
  const auto is_unordered = [](const Node& a, const Node& b) { return *a.key >= *b.key; };
  if (std::ranges::adjacent_find(members, is_unordered) == members.end()) return members.size();
  std::map<std::string_view, Node> by_key;
  for (const Node& member : members) by_key[*member.key] = member;
  std::size_t index = 0;
  for (const auto& [key, member] : by_key) members[index++] = member;
  return index;
}

/// The handler for nlohmann::json::sax_parse, which names these functions.
class TreeBuilder {
 public:
  TreeBuilder(const std::string& name, const Attachments& attachments, NodeTree& tree)
      : name_(name), attachments_(attachments), tree_(tree) {}

  bool null() { return add_node({}); }
  bool boolean(bool value) { return add_node({.kind = NodeKind::boolean, .integer = value ? 1 : 0}); }
  bool number_integer(std::int64_t value) { return add_node({.kind = NodeKind::integer, .integer = value}); }
  bool number_unsigned(std::uint64_t value) {
    return std::in_range<std::int64_t>(value) ? number_integer(static_cast<std::int64_t>(value))
                                              : number_float(static_cast<double>(value), {});
  }
  bool number_float(double value, const std::string& /*text*/) {
    return add_node({.kind = NodeKind::real, .real = value});
  }
  bool string(const std::string& value) {
    const auto attachment = attachments_.find(string_count_++);
    const std::string_view text = attachment == attachments_.end() ? value : attachment->second;
    return add_node({.kind = NodeKind::string, .text = &tree_.strings.emplace_back(text)});
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& value) {
    key_ = &tree_.strings.emplace_back(value);
    return true;
  }
  bool start_array(std::size_t /*size*/) { return open_container(NodeKind::array); }
  bool start_object(std::size_t /*size*/) { return open_container(NodeKind::object); }
  bool end_array() { return close_container(); }
  bool end_object() { return close_container(); }
  [[nodiscard]] bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                                 const std::exception& error) const {
    constexpr std::size_t kMaxReasonLength = 200;
    const std::string_view reason = error.what();
    throw SyntaxError(
        concat(name_, " is not valid JSON: ", reason.substr(reason.find("] ") + 2, kMaxReasonLength)));
  }

  [[nodiscard]] Node get_root() const { return stack_.front(); }

 private:
  bool add_node(const Node& node) {
    stack_.emplace_back(node).key = key_;
    return true;
  }

  /// The depth is limited because reading or printing a document recurses as deep as it nests.
  bool open_container(NodeKind kind) {
    if (std::cmp_equal(container_indices_.size(), kMaxDepth))
      throw_input_error(name_, ": JSON nests deeper than the limit of ", kMaxDepth, " levels");
    container_indices_.push_back(stack_.size());
    return add_node({.kind = kind});
  }

  /// Moves the innermost open container's children from the stack to the arena.
  bool close_container() {
    const std::size_t index = container_indices_.back();
    container_indices_.pop_back();
    Node& container = stack_[index];
    std::span<Node> children = std::span(stack_).subspan(index + 1);
    if (container.kind == NodeKind::object) children = children.first(sort_members(children));
    auto* storage = static_cast<Node*>(tree_.arena.allocate(children.size_bytes(), alignof(Node)));
    std::uninitialized_copy(children.begin(), children.end(), storage);
    container.children = storage;
    container.child_count = static_cast<std::uint32_t>(children.size());
    stack_.resize(index + 1);
    return true;
  }

  const std::string& name_;
  const Attachments& attachments_;
  NodeTree& tree_;
  std::vector<Node> stack_;                     ///< each open container, followed by its children so far
  std::vector<std::size_t> container_indices_;  ///< into `stack_`
  const std::string* key_ = nullptr;
  std::size_t string_count_ = 0;
};

}  // namespace

void parse_tree(std::string_view text, const std::string& name, const Attachments& attachments,
                NodeTree& tree) {
  TreeBuilder builder(name, attachments, tree);
  nlohmann::json::sax_parse(text, &builder);
  tree.root = builder.get_root();
}

}  // namespace hustings::json
