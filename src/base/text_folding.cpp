#include "base/text_folding.hpp"

#include <algorithm>
#include <optional>

namespace hustings {
namespace {

/// The plain letter for each of U+00C0 to U+017F. A capital stands for two letters: see append_base_letter.
constexpr std::string_view kLatinBaseLetters =
    "aaaaaaAceeeeiiiidnooooo ouuuuyTSaaaaaaAceeeeiiiidnooooo ouuuuyTy"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiIIjjkkklllllll"
    "lllnnnnnnnnnooooooOOrrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
static_assert(kLatinBaseLetters.size() == 0x180 - 0xC0);

void append_base_letter(std::string& text, char letter) {
  constexpr std::string_view kPairs = "AaeTthSssIijOoe";
  if (letter >= 'a') {
    text += letter;
  } else {
    text += kPairs.substr(kPairs.find(letter) + 1, 2);
  }
}

/// Takes one UTF-8 character off the front.
std::string_view consume_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && size < 4 && (text[size] & 0xC0) == 0x80) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

char32_t decode_code_point(std::string_view character) {
  char32_t code = static_cast<unsigned char>(character[0]) & (0xFFU >> (character.size() + 1));
  for (const char byte : character.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

void append_word_separator(std::string& text) {
  if (!text.empty() && text.back() != ' ') text += ' ';
}

void append_non_ascii(std::string& text, std::string_view character) {
  char32_t code = decode_code_point(character);
  const bool accent = code >= 0x300 && code < 0x370;
  const bool apostrophe = code == 0x2018 || code == 0x2019 || code == 0x2BB || code == 0x2BC || code == 0xB4;
  if (accent || apostrophe || code == 0xAD || code == 0x200B || code == 0xFEFF) return;
  if (code < 0xC0 || code == 0xD7 || code == 0xF7 || (code >= 0x2000 && code < 0x2300))
    return append_word_separator(text);
  if (code > 0xFF00 && code < 0xFF5F) {  // full-width forms
    const char plain = static_cast<char>(code - 0xFEE0);
    const std::string folded = fold_text({&plain, 1});
    return folded.empty() ? append_word_separator(text) : void(text += folded);
  }
  if (code < 0x180) return append_base_letter(text, kLatinBaseLetters[code - 0xC0]);
  if (code >= 0x218 && code <= 0x21B) return append_base_letter(text, code < 0x21A ? 's' : 't');
  if ((code >= 0x391 && code <= 0x3A9) || (code >= 0x400 && code < 0x430)) {  // Greek and Cyrillic capitals
    code += code >= 0x400 && code < 0x410 ? 0x50 : 0x20;
    text += static_cast<char>(0xC0U | code >> 6U);
    text += static_cast<char>(0x80U | (code & 0x3FU));
    return;
  }
  text += character;
}

void append_digit(std::string& text, char digit) {
  const std::size_t size = text.size();
  if (size > 0 && text.back() == '0' && (size == 1 || !is_digit(text[size - 2]))) text.pop_back();
  text += digit;
}

/// The lower case of `text` if it is one accented letter of Latin-1, such as a Danish party's.
std::optional<std::string> fold_single_letter(std::string_view text) {
  constexpr unsigned char kLowerCaseBit = 0x20;
  if (text.size() != 2 || text.front() != '\xC3') return std::nullopt;
  const char32_t code = decode_code_point(text);
  if (code == 0xD7 || code == 0xF7 || code == 0xDF) return std::nullopt;
  return std::string{text.front(), static_cast<char>(text.back() | kLowerCaseBit)};
}

}  // namespace

std::string fold_text(std::string_view text, LeadingZeros leading) {
  if (auto letter = fold_single_letter(text)) return std::move(*letter);
  std::string folded;
  while (!text.empty()) {
    const char letter = text.front();
    if ((letter & 0x80) != 0) {
      append_non_ascii(folded, consume_character(text));
      continue;
    }
    text.remove_prefix(1);
    if (const char small = static_cast<char>(letter | 0x20); small >= 'a' && small <= 'z') {
      folded += small;
    } else if (is_digit(letter)) {
      leading == LeadingZeros::kept ? folded.push_back(letter) : append_digit(folded, letter);
    } else if (letter != '\'') {
      append_word_separator(folded);
      if (letter == '&') folded += "and ";
      if (letter == '%') folded += "pct ";
    }
  }
  if (folded.ends_with(' ')) folded.pop_back();
  return folded;
}

std::string make_match_key(std::string_view text) {
  std::string folded = fold_text(text);
  if (folded.empty()) return std::string(trim_spaces(text));
  std::size_t kept = 0;
  for (std::size_t i = 0; i < folded.size(); ++i) {
    if (folded[i] != ' ' || (is_digit(folded[kept - 1]) && is_digit(folded[i + 1])))
      folded[kept++] = folded[i];
  }
  folded.resize(kept);
  return folded;
}

std::string make_slug(std::string_view text) {
  std::string folded = fold_text(text);
  std::ranges::replace(folded, ' ', '-');
  return folded;
}

}  // namespace hustings
