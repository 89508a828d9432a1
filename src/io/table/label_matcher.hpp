#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace hustings {

/// Finds numbered items by the labels that people give them.
class LabelMatcher {
 public:
  struct Match {
    std::optional<std::size_t> item;
    bool ambiguous = false;
  };

  /// Where two items share a label, the lower rank has it.
  void add_label(std::string_view label, std::size_t item, int rank = 0);
  /// The item that has this label but for case, accents and punctuation; `item` if it is the first to.
  std::size_t find_or_add_item(std::string_view label, std::size_t item);
  /// Tries the words in their order, then in any order, then without what either side has in brackets.
  [[nodiscard]] Match find_item(std::string_view label, bool drop_brackets = true) const;
  /// The item that a label most likely misspells or shortens, if any is near.
  [[nodiscard]] std::optional<std::size_t> find_nearest_item(std::string_view label) const;

 private:
  struct Label {
    std::string text;
    std::uint32_t item = 0;
    int rank = 0;
  };
  struct Slot {
    std::uint32_t item = 0;
    int rank = 0;
    bool ambiguous = false;
  };
  using Slots = std::unordered_map<std::string, Slot>;

  static void insert_slot(Slots& slots, std::string key, const Label& label);
  void build_loose_indexes() const;

  std::vector<Label> labels_;
  Slots in_order_;
  // Most tables never need these two, so they are filled at the first miss.
  mutable Slots any_order_;
  mutable Slots unbracketed_;
  mutable std::size_t loosely_indexed_ = 0;
  /// The first labels, each folded and with its words sorted, as far as find_nearest_item has needed them.
  mutable std::vector<std::pair<std::string, std::string>> folded_labels_;
};

}  // namespace hustings
