#pragma once

// Text for readers, as whole sentences in ICU MessageFormat. The English pattern is the catalogues' key.
// scripts/build/messages.ts extracts each literal that follows `translate(` or `Message{`.

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace hustings {

struct Noun;

/// An English pattern. It is always a literal, so that it can be extracted.
struct Message {
  consteval Message(const char* literal) : pattern(literal) {}
  const char* pattern;
};

/// Refers to its text or noun, which must outlive it.
struct MessageArgument {
  MessageArgument(const char* argument_name, std::string_view value) : name(argument_name), text(value) {}
  MessageArgument(const char* argument_name, const Noun& value) : name(argument_name), noun(&value) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  MessageArgument(const char* argument_name, Number value)
      : name(argument_name), number(static_cast<double>(value)), is_number(true) {}

  const char* name;
  std::string_view text;
  const Noun* noun = nullptr;
  double number = 0;
  bool is_number = false;
};
using MessageArguments = std::initializer_list<MessageArgument>;

/// Formats `message` in the active locale, or in English if its catalogue has no entry.
std::string translate(Message message, MessageArguments arguments = {});

/// Evaluates {name}, {name, number}, {name, plural, ...} and {name, select, ...} in `pattern`.
/// A Noun that begins a sentence is capitalised. An unknown argument is left as {name}.
std::string format_pattern(std::string_view pattern, MessageArguments arguments);

/// Converts the first letter to upper case, if it is in ASCII or Latin-1.
std::string capitalise_sentence(std::string text);

}  // namespace hustings
