#pragma once

// Trimming, splitting and joining of UTF-8 text.

#include <string>
#include <string_view>
#include <vector>

namespace hustings {

/// Without anything in round or square brackets.
std::string strip_brackets(std::string_view text);
/// Without spaces at either end, whether plain, non-breaking or of no width.
std::string_view trim_spaces(std::string_view text);
/// The parts between separators, trimmed, less the empty ones.
std::vector<std::string_view> split_text(std::string_view text, char separator);
std::string join_text(const std::vector<std::string_view>& parts, std::string_view separator);
/// The index of `word` in a list such as "yes y true", or -1.
int find_word_index(std::string_view list, std::string_view word);
inline bool contains_word(std::string_view list, std::string_view word) {
  return find_word_index(list, word) >= 0;
}
/// Whether any word of `text` is in `list`. Spaces separate the words of both.
bool contains_any_word(std::string_view list, std::string_view text);
inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace hustings
