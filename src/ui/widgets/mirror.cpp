#include "ui/widgets/mirror.hpp"

#include <array>
#include <charconv>
#include <cmath>

// This runs for every widget of every frame, so it appends to one string rather than build a document.

namespace hustings::ui {
namespace {

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      out += {'\\', 'u', '0', '0', static_cast<char>('0' + letter / 16), "0123456789abcdef"[letter % 16]};
      continue;
    }
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
  out += '"';
}

void append_json_integer(std::string& out, std::string_view before, long long value) {
  std::array<char, 24> digits{};
  out += before;
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

void remove_trailing_comma(std::string& out) {
  if (out.ends_with(',')) out.pop_back();
}

}  // namespace

void DomMirror::clear() { text_.clear(); }

void DomMirror::write_node_start(Key key, const Node& node) {
  append_json_integer(text_, R"({"key":)", key);
  append_json_string(text_ += R"(,"tag":)", node.tag);
  append_json_string(text_ += R"(,"text":)", node.text);
  append_json_string(text_ += R"(,"value":)", node.value);
  append_json_integer(text_, R"(,"font":[)", std::lround(node.font_size));
  append_json_integer(text_, ",", std::lround(node.line_height));
  text_ += R"(],"attributes":{)";
  for (const Attribute& attribute : node.attributes) {
    if (attribute.value.empty()) continue;
    append_json_string(text_, attribute.name);
    append_json_string(text_ += ':', attribute.value);
    text_ += ',';
  }
  remove_trailing_comma(text_);
  text_ += R"(},"options":[)";
  for (const std::string& option : node.options) {
    append_json_string(text_, option);
    text_ += ',';
  }
  remove_trailing_comma(text_);
  text_ += R"(],"children":[)";
}

void DomMirror::write_node_end(const Box& box) {
  remove_trailing_comma(text_);
  append_json_integer(text_, R"(],"box":[)", std::lround(box.x));
  for (const float length : {box.y, box.width, box.height})
    append_json_integer(text_, ",", std::lround(length));
  text_ += "]},";
}

void DomMirror::add_node(Key key, const Node& node) {
  write_node_start(key, node);
  write_node_end(node.box);
}

void DomMirror::open_node(Key key, const Node& node) { write_node_start(key, node); }
void DomMirror::close_node(const Box& box) { write_node_end(box); }

std::string DomMirror::to_json() const { return "[" + text_.substr(0, text_.size() - 1) + "]"; }

}  // namespace hustings::ui
