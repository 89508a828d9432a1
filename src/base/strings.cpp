#include "base/strings.hpp"

#include <algorithm>
#include <array>

namespace hustings {

std::string strip_brackets(std::string_view text) {
  std::string kept;
  int depth = 0;
  for (const char letter : text) {
    if (letter == '(' || letter == '[') {
      ++depth;
    } else if (depth > 0 && (letter == ')' || letter == ']')) {
      --depth;
    } else if (depth == 0) {
      kept += letter;
    }
  }
  return std::string(trim_spaces(kept));
}

std::string_view trim_spaces(std::string_view text) {
  static constexpr std::array<std::string_view, 7> kSpaces = {" ",      "\r",     "\u00A0", "\u2009",
                                                              "\u202F", "\u200B", "\uFEFF"};
  const auto is_visible = [](char letter) { return letter > ' ' && (letter & 0x80) == 0; };
  for (std::size_t before = 0; !text.empty() && before != text.size();) {
    if (is_visible(text.front()) && is_visible(text.back())) break;
    before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::vector<std::string_view> split_text(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (const std::string_view part = trim_spaces(text.substr(0, end)); !part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string join_text(const std::vector<std::string_view>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

int find_word_index(std::string_view list, std::string_view word) {
  for (int index = 0; !list.empty(); ++index) {
    const std::size_t end = std::min(list.find(' '), list.size());
    if (list.substr(0, end) == word) return index;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return -1;
}

bool contains_any_word(std::string_view list, std::string_view text) {
  return std::ranges::any_of(split_text(text, ' '),
                             [&](std::string_view word) { return contains_word(list, word); });
}

}  // namespace hustings
