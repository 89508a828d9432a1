#pragma once

// The tree of a parsed document. It has no allocation for each value, so it is built and freed several times
// faster than nlohmann/json's own.

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <string>

#include "json/document.hpp"

namespace hustings::json {

enum class NodeKind : std::uint8_t { null, boolean, integer, real, string, array, object };

struct Node {
  NodeKind kind = NodeKind::null;
  std::uint32_t child_count = 0;
  const std::string* key = nullptr;  ///< of an object's member
  union {
    long long integer = 0;  ///< also of a boolean
    double real;
    const std::string* text;
    const Node* children;  ///< an object's are sorted by key, and have no duplicates
  };

  [[nodiscard]] std::span<const Node> get_children() const { return {children, child_count}; }
};

/// Owns everything that `root` points to.
struct NodeTree {
  Node root;
  std::pmr::monotonic_buffer_resource arena;
  std::deque<std::string> strings;
};

/// Fills `tree`. The other parameters and the errors are those of Document's constructor.
void parse_tree(std::string_view text, const std::string& name, const Attachments& attachments,
                NodeTree& tree);

}  // namespace hustings::json
