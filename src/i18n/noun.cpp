#include "i18n/noun.hpp"

#include <array>
#include <utility>

#include "i18n/locale.hpp"
#include "i18n/message.hpp"

namespace hustings {
namespace {

struct DefaultTerm {
  const char* key;
  Message pattern;  ///< selects on the name of a form
};

/// In the order of ElectoralTerm.
constexpr std::array<DefaultTerm, 6> kDefaultTerms = {{
    {"seat", Message{"{form, select, plural {seats} indefinite {a seat} other {seat}}"}},
    {"district",
     Message{"{form, select, plural {constituencies} indefinite {a constituency} other {constituency}}"}},
    {"majority", Message{"{form, select, plural {majorities} indefinite {a majority} other {majority}}"}},
    {"hung_parliament", Message{"{form, select, indefinite {a hung parliament} other {hung parliament}}"}},
    {"minority_government",
     Message{"{form, select, indefinite {a minority government} other {minority government}}"}},
    {"national_vote", Message{"{form, select, indefinite {a national vote} other {national vote}}"}},
}};

std::string make_english_plural(const std::string& noun) {
  if (noun.size() > 1 && noun.ends_with('y') && !std::string_view("aeiou").contains(noun[noun.size() - 2]))
    return noun.substr(0, noun.size() - 1) + "ies";
  const bool is_sibilant =
      noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return noun + (is_sibilant ? "es" : "s");
}

std::string add_english_article(const std::string& noun) {
  // An initialism with no vowel is spelt out, and these letters' names begin with one.
  const std::string_view word = std::string_view(noun).substr(0, noun.find(' '));
  if (word.size() > 1 && word.find_first_not_of("BCDFGHJKLMNPQRSTVWXZ") == std::string_view::npos)
    return (std::string_view("FHLMNRSX").contains(word.front()) ? "an " : "a ") + noun;
  // "One", "Uni" and "UK" begin with a consonant sound.
  const bool starts_with_vowel = noun.find_first_of("AEIOUaeiou") == 0 && !noun.starts_with("One") &&
                                 !noun.starts_with("Uni") && !noun.starts_with("UK");
  return (starts_with_vowel ? "an " : "a ") + noun;
}

bool is_english() { return get_active_locale().get_language() == "en"; }

}  // namespace

const std::string& Noun::get_form(std::string_view form) const {
  if (const auto found = forms.find(std::string(form)); found != forms.end()) return found->second;
  const std::size_t separator = form.find('_');
  return separator == std::string_view::npos ? text : get_form(form.substr(separator + 1));
}

Noun get_term(const WordTable& terms, ElectoralTerm term) {
  const DefaultTerm& entry = kDefaultTerms.at(static_cast<std::size_t>(term));
  if (const auto found = terms.find(entry.key); found != terms.end() && found->second.contains("noun")) {
    Noun noun{found->second.at("noun"), found->second};
    if (is_english()) {
      noun.forms.emplace("plural", make_english_plural(noun.text));
      noun.forms.emplace("indefinite", add_english_article(noun.text));
    }
    return noun;
  }
  Noun noun{translate(entry.pattern, {{"form", "noun"}}), {}};
  for (const char* form : {"plural", "indefinite", "gender", "dative_plural", "genitive"}) {
    std::string text = translate(entry.pattern, {{"form", form}});
    if (text != noun.text) noun.forms.emplace(form, std::move(text));
  }
  return noun;
}

Noun make_party_noun(const std::string& name, const std::string& english_noun, WordForms forms) {
  const std::string local_name = forms.emplace("name", name).first->second;
  if (is_english()) {
    const bool has_article =
        (local_name.ends_with('s') || local_name.ends_with(" Party")) && !local_name.starts_with("The ");
    const std::string default_noun = has_article ? "the " + local_name : local_name;
    const std::string noun =
        forms.emplace("noun", english_noun.empty() ? default_noun : english_noun).first->second;
    const bool is_plural = noun.ends_with('s') && (noun != local_name || noun.starts_with("The "));
    forms.emplace("number", is_plural ? "plural" : "singular");
    const bool is_indefinite = noun.starts_with("a ") || noun.starts_with("an ");
    forms.emplace("indefinite", is_indefinite ? noun : add_english_article(local_name));
  }
  forms.emplace("number", "singular");
  std::string text = forms.emplace("noun", local_name).first->second;
  return {std::move(text), std::move(forms)};
}

}  // namespace hustings
