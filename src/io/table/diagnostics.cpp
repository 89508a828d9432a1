#include "io/table/diagnostics.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"

namespace hustings {

std::string Diagnostic::format_text() const {
  std::string location = file;
  if (row > 0) location += concat(", row ", row);
  if (!column.empty()) location += concat(", column ", quote_text(column));
  return location.empty() || (row == 0 && column.empty() && message.starts_with(file))
             ? message
             : concat(location, ": ", message);
}

void Diagnostics::add_diagnostic(Diagnostic problem) {
  if (!problem.is_error && all_.size() - error_count_ >= kMaxErrors * kMaxErrors / 10) return;
  error_count_ += problem.is_error ? 1 : 0;
  all_.push_back(std::move(problem));
  if (error_count_ >= kMaxErrors) throw_if_errors();
}

void Diagnostics::add_error(const std::string& file, std::string message) {
  add_diagnostic({.file = file, .message = std::move(message)});
}

void Diagnostics::add_warning(const std::string& file, std::string message) {
  add_diagnostic({.file = file, .message = std::move(message), .is_error = false});
}

void Diagnostics::add_thrown_error(const std::string& file, std::string message) {
  const auto first = std::ranges::find(all_, true, &Diagnostic::is_error);
  if (first != all_.end() && message.starts_with(first->format_text())) return;
  ++error_count_;
  all_.push_back({.file = file, .message = std::move(message)});
}

void Diagnostics::throw_if_errors() const {
  constexpr std::size_t kShown = 6;
  if (error_count_ == 0) return;
  std::string text;
  std::size_t shown = 0;
  for (const Diagnostic& problem : all_) {
    if (problem.is_error && shown < kShown) text += concat(shown++ == 0 ? "" : "\n", problem.format_text());
  }
  if (error_count_ > shown) {
    text += concat("\n...and ", error_count_ >= kMaxErrors ? "at least " : "",
                   format_count(error_count_ - shown, "more fault"), '.');
  }
  throw_input_error(text);
}

std::vector<std::string> Diagnostics::format_warnings() const {
  constexpr std::size_t kShownOfAFile = 25;
  std::vector<std::string> lines;
  std::map<std::string, std::size_t> seen;
  for (const Diagnostic& problem : all_) {
    if (!problem.is_error && seen[problem.file]++ < kShownOfAFile) lines.push_back(problem.format_text());
  }
  for (const auto& [file, count] : seen) {
    if (count <= kShownOfAFile) continue;
    lines.push_back(concat(file, ": ", format_count(count - kShownOfAFile, "more warning"),
                           ", which `hustings check` lists."));
  }
  return lines;
}

std::string quote_text(std::string_view text) {
  constexpr std::size_t kMaxLength = 80;
  if (text.size() <= kMaxLength) return concat('"', text, '"');
  std::size_t end = kMaxLength;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // not inside a character
  return concat('"', text.substr(0, end), "...\"");
}

std::string format_truncated_list(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    const std::size_t rest = items.size() - most;
    items.resize(most);
    items.push_back(format_integer(rest) + " more");
  }
  return format_list(items);
}

std::string format_quoted_list(const std::vector<std::string_view>& items) {
  std::vector<std::string> quoted;
  quoted.reserve(items.size());
  for (const std::string_view item : items) quoted.push_back(quote_text(item));
  return format_truncated_list(std::move(quoted));
}

}  // namespace hustings
