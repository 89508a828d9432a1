// Tables of betting odds and market prices.

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/forecast_tables.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

/// A complete book implies at least this; less means that a contender's price is missing or misread.
constexpr double kMinImpliedSum = 0.9;

/// What a number without a sign, a slash or a unit means.
enum class PriceForm { decimal, fractional, probability, cents, american };

struct PriceCell {
  const PartyRowReference* entry = nullptr;
  std::size_t column = 0;
};

bool is_suspended(std::string_view cell) {
  return !cell.empty() && !is_digit(cell.front()) &&
         contains_word("sus susp suspended off otb sp closed np noprice", make_match_key(cell));
}

/// The decimal odds of "13/7", "5 to 2", "Evens" or "62¢".
std::optional<double> parse_marked_price(std::string_view cell) {
  if (contains_word("evens even evs ev evenmoney", make_match_key(cell))) return 2;
  for (const std::string_view unit : {"¢", "c", "%"}) {
    const auto cents = cell.ends_with(unit)
                           ? parse_number(trim_spaces(cell.substr(0, cell.size() - unit.size())))
                           : std::nullopt;
    if (cents) return 100 / cents->value;
  }
  for (const std::string_view separator : {"/", "-", ":", "\u2013", " to "}) {
    const std::size_t index = cell.find(separator);
    if (index == std::string_view::npos) continue;
    const auto profit = parse_number(trim_spaces(cell.substr(0, index)));
    const auto stake = parse_number(trim_spaces(cell.substr(index + separator.size())));
    if (profit && stake && stake->value > 0)
      return 1 + (profit->ambiguous_mark == ',' ? 1000 : 1) * profit->value / stake->value;
  }
  return std::nullopt;
}

/// The return on a unit stake, infinite for a market price of 0; empty if the cell is not a price.
std::optional<double> parse_price(std::string_view cell, PriceForm form, char decimal_mark) {
  const auto number = parse_number(cell);
  if (!number || number->has_percent_sign) return parse_marked_price(cell);
  if (cell.front() == '+' || number->value < 0 || form == PriceForm::american) {
    const double size = std::abs(*parse_count(cell));
    return size < 100 ? std::nullopt : std::optional(1 + (number->value < 0 ? 100 / size : size / 100));
  }
  const bool is_grouped =
      number->ambiguous_mark != 0 && number->ambiguous_mark != (decimal_mark == 0 ? '.' : decimal_mark);
  const double value = is_grouped ? *parse_count(cell) : number->value;
  switch (form) {
    case PriceForm::fractional:
      return value + 1;
    case PriceForm::probability:
      return 1 / value;
    case PriceForm::cents:
      return 100 / value;
    default:
      return value;
  }
}

/// One bookmaker's prices, or all of a table's if it names none.
class PriceList {
 public:
  PriceList(Sheet& sheet, std::vector<PriceCell> cells) : sheet_(sheet), cells_(std::move(cells)) {}

  /// The form under which the most books have a plausible margin.
  [[nodiscard]] PriceForm infer_form() const {
    bool has_negative = false;
    bool has_small = false;
    bool has_fraction = false;
    bool has_decimal = false;
    for (const PriceCell& cell : cells_) {
      const auto number = parse_number(get_text(cell));
      has_negative = has_negative || (number && number->value < 0);
      has_small = has_small || (number && std::abs(number->value) < 100 && number->ambiguous_mark != ',');
      has_decimal = has_decimal || (number && number->value != std::floor(number->value));
      has_fraction =
          has_fraction || (!number && get_text(cell).contains('/') && parse_marked_price(get_text(cell)));
    }
    if (has_negative && !has_small) return PriceForm::american;
    const double decimal_fit = compute_plausible_fraction(PriceForm::decimal);
    if (sheet_.file.read.values == "probability")
      return compute_plausible_fraction(PriceForm::cents) > compute_plausible_fraction(PriceForm::probability)
                 ? PriceForm::cents
                 : PriceForm::probability;
    if (has_fraction && !has_decimal)
      return compute_plausible_fraction(PriceForm::fractional) >= decimal_fit ? PriceForm::fractional
                                                                              : PriceForm::decimal;
    for (const PriceForm form : {PriceForm::probability, PriceForm::cents, PriceForm::fractional}) {
      if (decimal_fit < 0.5 && sheet_.file.read.values.empty() && compute_plausible_fraction(form) >= 0.7)
        return form;
    }
    return PriceForm::decimal;
  }

  /// Empty for a missing or suspended price, or an error.
  std::optional<double> read_price(const PriceCell& cell, PriceForm form) {
    const std::string_view text = get_text(cell);
    if (is_missing(text) || is_suspended(text)) return std::nullopt;
    const auto number = parse_number(text);
    const char decimal_mark =
        number && number->ambiguous_mark != 0 ? sheet_.get_decimal_mark(cell.column) : '\0';
    if (number && number->ambiguous_mark == ',' && decimal_mark == 0 && form == PriceForm::decimal &&
        is_digit(text.front())) {
      sheet_.diagnostics.add_diagnostic(sheet_.make_diagnostic(
          cell.entry->row, cell.column,
          concat(quote_text(text), " could have a decimal comma or be in the thousands."),
          {"Say which", ReadOption::decimal, "", "comma", "point"}));
      return std::nullopt;
    }
    const auto price = parse_price(text, form, decimal_mark);
    if (price && std::isinf(*price)) return std::nullopt;
    if (price >= 1 && price < 1e9) return price;
    sheet_.add_error(cell.entry->row, cell.column,
                     concat(quote_text(text), " is not a price such as 2.857, 13/7, +186, 35% or Evens."));
    return std::nullopt;
  }

  [[nodiscard]] const std::vector<PriceCell>& get_cells() const { return cells_; }

 private:
  [[nodiscard]] std::string_view get_text(const PriceCell& cell) const {
    return sheet_.table.get_cell(cell.entry->row, cell.column);
  }

  /// The fraction of books, among those with two prices or more, that imply from 95% to 140%.
  [[nodiscard]] double compute_plausible_fraction(PriceForm form) const {
    constexpr std::size_t kSampledDistrictCount = 2000;
    std::vector<std::pair<double, int>> books(
        std::min(sheet_.names.contest.districts.size(), kSampledDistrictCount));
    for (const PriceCell& cell : cells_) {
      if (cell.entry->district >= books.size()) continue;
      const auto price = parse_price(get_text(cell), form, 0);
      auto& [sum, count] = books[cell.entry->district];
      if (price) std::tie(sum, count) = std::pair(sum + (*price >= 1 ? 1 / *price : 10), count + 1);
    }
    std::erase_if(books, [](const auto& book) { return book.second < 2; });
    const auto plausible_count = std::ranges::count_if(
        books, [](const auto& book) { return book.first >= 0.95 && book.first <= 1.4; });
    return books.empty() ? 0 : static_cast<double>(plausible_count) / books.size();
  }

  Sheet& sheet_;
  std::vector<PriceCell> cells_;
};

/// One runner's prices from every bookmaker.
struct RunnerPrices {
  const PartyRowReference* entry = nullptr;
  double first_price = 0;
  double implied_sum = 0;
  int price_count = 0;

  /// The price of the mean implied probability, which keeps the bookmakers' mean margin.
  [[nodiscard]] double compute_price() const {
    return price_count == 1 ? first_price : price_count / implied_sum;
  }
};

std::vector<PriceList> group_by_bookmaker(Sheet& sheet, const std::vector<PartyRowReference>& entries) {
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::odds);
  std::erase_if(columns, [&](std::size_t column) {
    return sheet.columns[column].rank != sheet.columns[sheet.find_column(ColumnRole::odds)].rank;
  });
  std::map<std::pair<std::size_t, std::string_view>, std::vector<PriceCell>> groups;
  for (const PartyRowReference& entry : entries) {
    const std::string_view bookmaker = sheet.get_text(entry.row, ColumnRole::bookmaker);
    if (sheet.has_column(ColumnRole::party_column)) {
      groups[{0, bookmaker}].push_back({&entry, entry.column});
      continue;
    }
    for (const std::size_t column : columns) groups[{column, bookmaker}].push_back({&entry, column});
  }
  std::vector<PriceList> lists;
  lists.reserve(groups.size());
  for (auto& [bookmaker, cells] : groups) lists.emplace_back(sheet, std::move(cells));
  return lists;
}

std::vector<std::vector<RunnerPrices>> read_runner_prices(Sheet& sheet,
                                                          const std::vector<PartyRowReference>& entries) {
  std::vector<std::vector<RunnerPrices>> books(sheet.names.contest.districts.size());
  std::vector<PriceList> lists = group_by_bookmaker(sheet, entries);
  const std::vector<std::size_t> runner_columns =
      list_columns_of_roles(sheet, {ColumnRole::party, ColumnRole::candidate});
  for (PriceList& list : lists) {
    const PriceForm form = list.infer_form();
    for (const PriceCell& cell : list.get_cells()) {
      const PartyRowReference& entry = *cell.entry;
      std::vector<RunnerPrices>& book = books[entry.district];
      auto runner = lists.size() == 1 ? book.end() : std::ranges::find_if(book, [&](const RunnerPrices& it) {
        if (!sheet.has_column(ColumnRole::bookmaker)) return it.entry == &entry;
        return it.entry->column == entry.column && join_cells(sheet, it.entry->row, runner_columns) ==
                                                       join_cells(sheet, entry.row, runner_columns);
      });
      if (runner == book.end()) runner = book.insert(runner, {.entry = &entry});
      const auto price = list.read_price(cell, form);
      if (!price) continue;
      *runner = {runner->entry, *price, runner->implied_sum + 1 / *price, runner->price_count + 1};
    }
  }
  return books;
}

bool has_prices(const Sheet& sheet, std::size_t column) {
  std::vector<std::string_view> cells = sheet.sample_values(column, 30);
  std::erase_if(cells, [](std::string_view cell) { return is_missing(cell) || is_suspended(cell); });
  return !cells.empty() && std::ranges::all_of(cells, [](std::string_view cell) {
    return parse_price(cell, PriceForm::decimal, 0) && std::ranges::count(cell, '/') < 2;
  });
}

/// Whether `heading` marks a figure other than the price offered for backing a runner.
bool is_secondary_price_heading(std::string_view heading) {
  return contains_any_word(
      "no against lay low high min max volume liquidity fair model forecast expected ev edge poll share vote "
      "votes result stake return profit",
      fold_text(separate_heading_words(heading)));
}

}  // namespace

void select_bookmaker_columns(Sheet& sheet) {
  if (sheet.has_column(ColumnRole::odds) || sheet.has_column(ColumnRole::party_column)) return;
  if (!sheet.has_column(ColumnRole::party) && !sheet.has_column(ColumnRole::candidate)) return;
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::none);
  std::erase_if(columns, [&](std::size_t column) {
    const std::string& heading = sheet.columns[column].heading;
    return heading.empty() || is_metadata_heading(heading) || !has_prices(sheet, column);
  });
  const auto is_secondary = [&](std::size_t column) {
    return is_secondary_price_heading(sheet.columns[column].heading);
  };
  if (!std::ranges::all_of(columns, is_secondary)) std::erase_if(columns, is_secondary);
  remove_earlier_columns(sheet, columns);
  for (const std::size_t column : columns) sheet.set_role(column, ColumnRole::odds);
  if (sheet.has_column(ColumnRole::odds) && !sheet.has_column(ColumnRole::party))
    sheet.set_role(sheet.find_column(ColumnRole::candidate), ColumnRole::party);
}

void read_odds_sheet(Sheet& sheet, RowDistricts districts, Odds& odds) {
  select_bookmaker_columns(sheet);
  sheet.require_column({ColumnRole::odds, ColumnRole::party_column});
  sheet.require_column({ColumnRole::party, ColumnRole::party_column});
  sheet.party_column_role = ColumnRole::odds;
  const ElectionDefinition& definition = sheet.names.contest;
  const std::vector<PartyRowReference> entries = list_latest_party_rows(sheet, districts);
  const std::vector<std::vector<RunnerPrices>> books = read_runner_prices(sheet, entries);
  odds.districts.resize(definition.districts.size());
  std::vector<std::string> underround_names;
  std::size_t complete_count = 0;
  for (DistrictIndex district; district < books.size(); ++district) {
    const std::vector<RunnerPrices>& book = books[district];
    std::vector<Price>& prices = odds.districts[district];
    bool has_gap = false;
    for (const RunnerPrices& runner : book) {
      has_gap = has_gap || runner.price_count == 0;
      const auto party = runner.price_count > 0 ? get_party_or_default(sheet, *runner.entry) : std::nullopt;
      if (!party) continue;
      prices.push_back({*party, runner.compute_price()});
      if (runner.compute_price() < 2 && runner.entry->is_unmatched)
        sheet.diagnostics.add_diagnostic(
            sheet.make_unknown_party_error(runner.entry->row, sheet.find_column(ColumnRole::party)));
    }
    double implied_sum = 0;
    for (const Price& price : prices) implied_sum += 1 / price.decimal;
    const bool is_complete = !has_gap && prices.size() > 1;
    complete_count += is_complete ? 1 : 0;
    if (book.empty() || implied_sum >= kMinImpliedSum) continue;
    if (is_complete) {
      underround_names.push_back(
          concat(definition.districts[district].name, " (", format_percent(implied_sum, 0), ')'));
      continue;
    }
    prices.clear();
    sheet.add_warning(book.front().entry->row, kNoColumn,
                      concat(definition.districts[district].name,
                             " is left unpriced, since a contender's price is suspended or missing."));
  }
  if (underround_names.empty()) return;
  const std::string message =
      concat("the prices imply less than 90% in ", format_truncated_list(underround_names),
             ", so a contender is missing or they are not decimal odds.");
  if (2 * underround_names.size() <= complete_count || sheet.file.read.values == "odds")
    return sheet.add_warning(Sheet::kNoRow, kNoColumn, message);
  sheet.diagnostics.add_diagnostic(
      sheet.make_diagnostic(Sheet::kNoRow, kNoColumn, message,
                            {"Say what they are", ReadOption::values, "", "odds", "probability"}));
}

}  // namespace hustings
