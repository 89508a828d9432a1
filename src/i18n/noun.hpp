#pragma once

// Parties and electoral terms, with the grammatical forms that a sentence may need.

#include <string>
#include <string_view>

#include "base/words.hpp"

namespace hustings {

/// As the argument `party`, a pattern reads `text` as {party} and a form as {party_dative}, {party_plural} or
/// {party_number, select, plural {are} other {is}}.
struct Noun {
  std::string text;
  WordForms forms;

  /// An absent form falls back on its suffix, then on `text`: "dative_plural", "plural", `text`.
  [[nodiscard]] const std::string& get_form(std::string_view form) const;
};

/// The election's entry for `term` in `terms`, or the active locale's default.
/// Its forms include "plural", and "indefinite", which is the singular with its article.
Noun get_term(const WordTable& terms, ElectoralTerm term);

/// A party or bloc called `name`, in the active locale. Its forms include "name" and "number".
/// The English default is "Blue" but "the Blues", unless `english_noun` is given. `forms` take precedence.
Noun make_party_noun(const std::string& name, const std::string& english_noun, WordForms forms);

}  // namespace hustings
