#include "io/table/label_matcher.hpp"

#include <algorithm>

#include "base/text_folding.hpp"
#include "io/table/edit_distance.hpp"

namespace hustings {
namespace {

/// The words in alphabetical order, less the little ones. Numbers keep their order, which tells "1-2"
/// from "2-1".
std::string sort_words(std::string_view label) {
  const std::string folded = fold_text(label);
  std::vector<std::string_view> words;
  std::string numbers;
  for (const std::string_view word : split_text(folded, ' ')) {
    if (is_digit(word.front())) {
      numbers.append(" ").append(word);
    } else if (!contains_word("and the of", word)) {
      words.insert(std::ranges::lower_bound(words, word == "saint" ? "st" : word),
                   word == "saint" ? "st" : word);
    }
  }
  return join_text(words, " ") + numbers;
}

constexpr std::size_t kMaxLabelLength = 300;

}  // namespace

void LabelMatcher::insert_slot(Slots& slots, std::string key, const Label& label) {
  if (key.empty()) return;
  Slot& slot = slots.try_emplace(std::move(key), label.item, label.rank).first->second;
  if (label.rank < slot.rank) slot = {label.item, label.rank};
  if (label.rank == slot.rank && label.item != slot.item) slot.ambiguous = true;
}

void LabelMatcher::add_label(std::string_view label, std::size_t item, int rank) {
  labels_.push_back({std::string(label), static_cast<std::uint32_t>(item), rank});
  insert_slot(in_order_, make_match_key(label), labels_.back());
}

std::size_t LabelMatcher::find_or_add_item(std::string_view label, std::size_t item) {
  const auto [slot, added] =
      in_order_.try_emplace(make_match_key(label), static_cast<std::uint32_t>(item), 0);
  if (added) labels_.push_back({std::string(label), slot->second.item});
  return slot->second.item;
}

void LabelMatcher::build_loose_indexes() const {
  for (; loosely_indexed_ < labels_.size(); ++loosely_indexed_) {
    const Label& label = labels_[loosely_indexed_];
    if (label.text.size() > kMaxLabelLength) continue;
    insert_slot(any_order_, sort_words(label.text), label);
    if (label.text.contains('(')) insert_slot(unbracketed_, sort_words(strip_brackets(label.text)), label);
  }
}

LabelMatcher::Match LabelMatcher::find_item(std::string_view label, bool drop_brackets) const {
  const Slot* slot = nullptr;
  const auto search_slots = [&](const Slots& slots, const std::string& key) {
    if (const auto found = slots.find(key); slot == nullptr && found != slots.end()) slot = &found->second;
  };
  search_slots(in_order_, make_match_key(label));
  if (slot == nullptr && label.size() <= kMaxLabelLength) {
    build_loose_indexes();
    const std::string words = sort_words(label);
    search_slots(any_order_, words);
    search_slots(unbracketed_, words);
    if (drop_brackets && label.find_first_of("([") != std::string_view::npos) {
      search_slots(in_order_, make_match_key(strip_brackets(label)));
      search_slots(any_order_, sort_words(strip_brackets(label)));
    }
  }
  if (slot == nullptr) return {};
  if (!slot->ambiguous) return {.item = slot->item};
  std::optional<std::size_t> exact;
  for (const Label& known : labels_) {
    if (known.text != label || known.rank != slot->rank) continue;
    if (exact && *exact != known.item) return {.ambiguous = true};
    exact = known.item;
  }
  return {.item = exact, .ambiguous = !exact};
}

std::optional<std::size_t> LabelMatcher::find_nearest_item(std::string_view label) const {
  constexpr std::size_t kMostCompared = 40'000;
  if (label.size() > kMaxLabelLength) return std::nullopt;
  const std::string folded = fold_text(label);
  const std::string words = sort_words(label);
  const std::vector<std::string_view> word_list = split_text(words, ' ');
  std::optional<std::size_t> best;
  std::size_t least = 2 + folded.size() / 4;
  for (std::size_t i = 0; i < std::min(labels_.size(), kMostCompared) && !words.empty(); ++i) {
    if (i == folded_labels_.size())
      folded_labels_.emplace_back(fold_text(labels_[i].text), sort_words(labels_[i].text));
    const auto& [known, known_words] = folded_labels_[i];
    if (known.empty() || known.size() > kMaxLabelLength) continue;
    std::size_t distance = compute_edit_distance(folded, known, least);
    if (known.contains(' ')) distance = std::min(distance, compute_edit_distance(words, known_words, least));
    const bool has_all_words =
        std::ranges::all_of(word_list, [&](std::string_view word) { return contains_word(known, word); });
    const bool part = known.starts_with(folded) || folded.starts_with(known) || has_all_words;
    if (part && std::min(known.size(), folded.size()) >= 3)
      distance = std::min(distance, 1 + folded.size() / 4);
    if (word_list.size() > 1 && has_all_words) distance = std::min<std::size_t>(distance, 2);
    if (distance < least && distance < folded.size()) {
      least = distance;
      best = labels_[i].item;
    }
  }
  return best;
}

}  // namespace hustings
