#include "io/table/row_labels.hpp"

#include <algorithm>
#include <array>

#include "base/text_folding.hpp"
#include "io/table/cells.hpp"
#include "io/table/column_roles.hpp"
#include "io/table/name_index.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMaxSummaryLabelLength = 120;
constexpr std::string_view kTotalWords =
    "total totals totalt totaal totale totaux subtotal grandtotal insgesamt gesamt summe zusammen summa "
    "razem ogolem "
    "yhteensa celkem osszesen";
/// Words that no party's name has.
constexpr std::string_view kSummaryWords =
    "turnout electorate electors eligible informal informals formal invalid valid spoilt spoiled rejected "
    "void blank blanks "
    "undervote undervotes overvote overvotes exhausted unused unmarked cancelled declined cast quota "
    "nontransferable nota "
    "wahlberechtigte wahlende ungultige ungultig gultige gultig inscrits votants exprimes blancs nuls "
    "abstention "
    "abstentions rejetes valides censo votantes validos nulos blanco abstencion candidaturas poblacion mesas "
    "solicitudes "
    "blanke forkastede stemmeberettigede gyldige ugyldige rostberattigade rostande giltiga ogiltiga "
    "valdeltagande "
    "inscritos eleitores brancos elettori votanti bianche nulle kiesgerechtigden opkomst geldige ongeldig "
    "ongeldige uprawnionych waznych niewaznych frekwencja wazne niewazne abgegebene godkjente afgivne "
    "avgitte branco blanka validi platne neplatne";
/// Words that make a summary only among kSummaryFillers.
constexpr std::string_view kWeakSummaryWords =
    "majority plurality margin lead spread vorsprung ventaja wahler swing under over continuing registered "
    "above these against "
    "transferable "
    "polled ballots postal proxy absentee briefwahl male female households area winning winner runner";
constexpr std::string_view kSummaryFillers =
    "vote votes voters ballot papers paper of the and or all none non no not number count candidates "
    "candidate scattering write in "
    "ins grand net stimmen en de des bulletins blanc nul votos a stemmer pct ordinary party seats up "
    "roster stemmen glosy glosow voti schede voix suffrages hlasy em i alt andre";

}  // namespace

bool is_summary_label(std::string_view label) {
  if (label.size() < 4 || label.size() > kMaxSummaryLabelLength) return false;
  const std::string folded = fold_text(strip_brackets(label));
  // A summary of the outcome: "Red hold", "Red gain from Blue", "Red lead".
  if (folded.ends_with(" hold") || folded.contains(" gain from ") || folded.ends_with(" lead") ||
      folded.ends_with(" margin"))
    return true;
  const std::vector<std::string_view> words = split_text(folded, ' ');
  const std::array lists = {kTotalWords, kSummaryWords, kWeakSummaryWords};
  const auto is_keyword = [&](std::string_view word) {
    return std::ranges::any_of(lists, [&](std::string_view list) { return contains_word(list, word); });
  };
  if (std::ranges::any_of(words, is_keyword) && !folded.ends_with(" party") &&
      std::ranges::all_of(words, [&](std::string_view word) {
        return is_keyword(word) || contains_word(kSummaryFillers, word);
      }))
    return true;
  const std::size_t slash = label.find('/');
  return slash != std::string_view::npos && is_summary_label(label.substr(0, slash));
}

bool is_summary_heading(std::string_view heading) {
  const std::string folded = fold_text(separate_heading_words(heading));
  return contains_any_word(kTotalWords, folded) || contains_any_word(kSummaryWords, folded) ||
         is_summary_label(heading);
}

bool is_total_label(std::string_view label) {
  if (label.size() > kMaxSummaryLabelLength) return false;
  const std::string folded = fold_text(label);
  if (contains_word("sum average mean overall", folded)) return true;
  const std::string_view text = folded;
  return contains_word(kTotalWords, text.substr(0, text.find(' '))) ||
         contains_word(kTotalWords, text.substr(text.rfind(' ') + 1));
}

bool has_summary_cell(const CellTable& table, std::size_t row) {
  for (std::size_t column = 0; column < table.get_row_width(row); ++column) {
    if (is_summary_heading(table.get_cell(row, column))) return true;
  }
  return false;
}

bool is_personal_name(std::string_view name) {
  return !is_missing(name) && infer_party_kind(name) == PartyKind::party;
}

}  // namespace hustings
