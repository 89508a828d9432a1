#include "i18n/message.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "i18n/formats.hpp"
#include "i18n/locale.hpp"
#include "i18n/noun.hpp"

namespace hustings {
namespace {

Locale make_french_locale() {
  Locale locale{.tag = "fr",
                .messages = {{"{count} in 100", "{count} sur 100"}},
                .decimal_separator = ",",
                .group_separator = " ",
                .percent_pattern = "{number} %",
                .and_separator = " et ",
                .integer_categories = std::vector<std::string>(200, "other"),
                .fraction_categories = {"one", "one", "other"}};
  locale.integer_categories[0] = locale.integer_categories[1] = "one";
  locale.date_patterns["full"].assign(12, "{day} juillet {year}");
  return locale;
}

TEST(Message, SelectsAnExactPluralBranchBeforeItsCategory) {
  const auto format_seats = [](double count) {
    return format_pattern("{n, plural, one {# seat} =0 {no seats} other {# seats}}", {{"n", count}});
  };
  EXPECT_EQ(format_seats(0), "no seats");
  EXPECT_EQ(format_seats(1), "1 seat");
  EXPECT_EQ(format_seats(0.25), "0.25 seats");
  EXPECT_EQ(format_seats(1201), "1,201 seats");
}

TEST(Message, FollowsTheActiveLocaleUntilItsScopeEnds) {
  const Locale french = make_french_locale();
  {
    const ScopedLocale scope(french);
    EXPECT_EQ(format_pattern("{n, plural, one {# point} other {# points}}", {{"n", 1.5}}), "1,5 point");
    EXPECT_EQ(format_pattern("{n, plural, one {# point} other {# points}}", {{"n", 1001}}), "1 001 points");
    EXPECT_EQ(localise_probability(0.97), "97 sur 100");
    EXPECT_EQ(localise_percent(0.351), "35,1 %");
    EXPECT_EQ(localise_date(*Date::from_iso("2024-07-04")), "4 juillet 2024");
    EXPECT_EQ(localise_list(std::vector<std::string>{"a", "b", "c"}), "a, b et c");
  }
  EXPECT_EQ(localise_probability(0.97), "97 in 100");
  EXPECT_EQ(localise_date(*Date::from_iso("2024-07-04"), DateStyle::short_month_year), "Jul 2024");
}

TEST(Message, TreatsApostrophesAsIcuDoes) {
  EXPECT_EQ(format_pattern("It's {a}''s '{b}' #", {{"a", "Ann"}}), "It's Ann's {b} #");
}

TEST(Message, DoesNotEvaluateAnArgumentsText) {
  EXPECT_EQ(format_pattern("{a} {b}", {{"a", "{b}"}, {"b", "'#'"}}), "{b} '#'");
}

TEST(Message, ReadsANounsFormsAndCapitalisesItAtTheStartOfASentence) {
  const Noun greens{"écologistes", {{"number", "plural"}, {"plural", "verts"}}};
  EXPECT_EQ(
      format_pattern("{p} {p_number, select, plural {sont} other {est}} {p_dative_plural}", {{"p", greens}}),
      "Écologistes sont verts");
}

TEST(Message, ContractsAPrepositionWithTheArticleOfANoun) {
  const auto format_phrase = [](const char* tag, std::string_view pattern, const char* noun) {
    const Locale locale{.tag = tag};
    const ScopedLocale scope(locale);
    return format_pattern(pattern, {{"p", Noun{noun, {}}}});
  };
  EXPECT_EQ(format_phrase("es-MX", "Victoria de {p}", "el Partido"), "Victoria del Partido");
  EXPECT_EQ(format_phrase("es", "Gana {p}", "el Partido"), "Gana el Partido");
  EXPECT_EQ(format_phrase("es", "Victoria de {p}", "El Pino"), "Victoria de El Pino");
  EXPECT_EQ(format_phrase("fr", "3 sièges à {p}", "les verts"), "3 sièges aux verts");
  EXPECT_EQ(format_phrase("fr", "Victoire de {p}", "la liste"), "Victoire de la liste");
  EXPECT_EQ(format_phrase("de", "x de {p}", "les verts"), "x de les verts");
}

TEST(Message, TerminatesOnAnyMalformedPattern) {
  const std::vector<std::string> tokens = {"{", "}",      "'",      "#",     ",", " ",
                                           "n", "plural", "select", "other", "=1"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string pattern = "x";
    for (int i = 0; i < 24; ++i) pattern += tokens[random() % tokens.size()];
    EXPECT_TRUE(format_pattern(pattern, {{"n", 1}}).starts_with('x')) << pattern;
  }
}

TEST(Noun, InflectsEnglishByDefault) {
  EXPECT_EQ(get_term({{"seat", {{"noun", "constituency"}}}}, ElectoralTerm::seat).get_form("plural"),
            "constituencies");
  EXPECT_EQ(get_term({{"seat", {{"noun", "electoral vote"}}}}, ElectoralTerm::seat).get_form("indefinite"),
            "an electoral vote");
  EXPECT_EQ(get_term({}, ElectoralTerm::seat).get_form("plural"), "seats");
  EXPECT_EQ(make_party_noun("LNP", "", {}).get_form("indefinite"), "an LNP");
  EXPECT_EQ(make_party_noun("BJP", "", {}).get_form("indefinite"), "a BJP");
  EXPECT_EQ(make_party_noun("Blues", "", {}).text, "the Blues");
  EXPECT_EQ(make_party_noun("Blues", "", {}).get_form("number"), "plural");
  EXPECT_EQ(make_party_noun("Podemos", "Podemos", {}).get_form("number"), "singular");
}

}  // namespace
}  // namespace hustings
