#pragma once

#include <array>
#include <map>
#include <span>

#include "io/table/cells.hpp"
#include "io/table/column_roles.hpp"
#include "io/table/dates.hpp"
#include "io/table/diagnostics.hpp"
#include "io/table/name_index.hpp"
#include "io/table/remedy.hpp"
#include "io/table/table.hpp"

namespace hustings {

struct SheetColumn {
  std::string heading;
  ColumnRole role = ColumnRole::none;
  int rank = 0;
  bool is_user_assigned = false;     ///< the user gave its role
  bool is_numeric = false;           ///< most of its values are numbers
  bool is_blank = false;             ///< it has no values
  bool is_derived = false;           ///< it is not in the file
  std::vector<PartyIndex> parties;   ///< of a party column: see NameIndex::find_parties
  std::optional<char> decimal_mark;  ///< the mark that its cells prove, once looked for; 0 for neither
};

/// How a table's label for a party was understood.
struct PartyLabel {
  std::vector<PartyIndex> parties;  ///< empty if it is ignored or invalid
  bool is_unmatched = false;        ///< it matched nothing, and so counts among the others
};

/// A table whose columns have been given their meanings, and whose cells are read as values. A cell that
/// cannot be read is reported to `diagnostics` and comes back empty.
class Sheet {
 public:
  Sheet(const UserFile& source, TableKind table_kind, NameIndex& known, Diagnostics& found);

  /// Finds the party columns, and any column that only its values identify. To be called again whenever
  /// the contest gains parties.
  void find_party_columns();

  [[nodiscard]] std::size_t get_row_count() const { return table.get_row_count(); }
  /// The best column for a role, or kNoColumn.
  [[nodiscard]] std::size_t find_column(ColumnRole role) const {
    return best_columns_[static_cast<std::size_t>(role)];
  }
  [[nodiscard]] bool has_column(ColumnRole role) const { return find_column(role) != kNoColumn; }
  /// Whether it has a column for a party that is not the others or the independents.
  [[nodiscard]] bool has_named_party_column() const;
  /// The column of districts' codes, or else of their names, or kNoColumn.
  [[nodiscard]] std::size_t find_district_column() const {
    return find_column(has_column(ColumnRole::code) ? ColumnRole::code : ColumnRole::seat);
  }
  /// All that have the role, the best first.
  [[nodiscard]] std::vector<std::size_t> list_columns(ColumnRole role) const;
  void set_role(std::size_t column, ColumnRole role);
  /// Appends a blank derived column, and returns its index.
  std::size_t add_column(std::string heading, ColumnRole role);
  /// Updates what find_column returns, after roles or ranks in `columns` have been changed directly.
  void rank_columns();
  /// The columns that a key of the `columns` or `where` option names: a heading, "#3", or a pattern such as
  /// "*Share".
  [[nodiscard]] std::vector<std::size_t> find_columns_by_heading(const std::string& heading) const;
  /// Rejects a table that has none of the roles, naming the first.
  void require_column(std::initializer_list<ColumnRole> any) const;
  [[nodiscard]] std::string_view get_text(std::size_t row, ColumnRole role) const {
    return table.get_cell(row, find_column(role));
  }
  /// Up to `most` different values from all over a column.
  [[nodiscard]] std::vector<std::string_view> sample_values(std::size_t column, std::size_t most) const;
  /// Whether some row has a number in both columns.
  [[nodiscard]] bool have_common_row(std::size_t first, std::size_t second) const;

  /// Not negative, and perhaps with a per cent sign. Its scale is for the caller to settle.
  std::optional<ParsedNumber> read_share(std::size_t row, std::size_t column);
  /// A share that stands alone, and so is a percentage if it is above 1.
  std::optional<double> read_fraction(std::size_t row, std::size_t column);
  /// Not negative. 1,234 and 1.234 are thousands unless the column shows otherwise.
  std::optional<double> read_count(std::size_t row, std::size_t column);
  /// Any number. 1.234 is a decimal unless the column shows otherwise.
  std::optional<double> read_real(std::size_t row, std::size_t column);
  std::optional<int> read_integer(std::size_t row, ColumnRole role, int lowest, int highest);
  bool read_flag(std::size_t row, ColumnRole role);
  /// The first bloc's share, from either bloc's column or both.
  std::optional<double> read_two_party_share(std::size_t row);
  /// A date without a year is put in `year`.
  std::optional<DateSpan> read_date_span(std::size_t row, ColumnRole role, int year = 2000);
  /// Must have a year.
  std::optional<Date> read_date(std::size_t row, ColumnRole role);
  /// The mark that the user chose or the column proves; 0 for neither.
  char get_decimal_mark(std::size_t column);

  /// Follows the `parties` option. An unknown label is an error if it resembles a misspelling.
  const PartyLabel& read_party(std::size_t row, std::size_t column);
  /// As read_party, but reports nothing, and is empty for an unknown label.
  [[nodiscard]] std::optional<std::vector<PartyIndex>> find_known_party(std::string_view label) const;
  /// "X is not a party of this election", with a suggestion and the way to settle it.
  [[nodiscard]] Diagnostic make_unknown_party_error(std::size_t row, std::size_t column) const;

  /// `row` may be kNoRow, and `column` kNoColumn.
  [[nodiscard]] Diagnostic make_diagnostic(std::size_t row, std::size_t column, std::string message) const;
  void add_error(std::size_t row, std::size_t column, std::string message);
  /// As above, with the option that resolves it.
  [[nodiscard]] Diagnostic make_diagnostic(std::size_t row, std::size_t column, const std::string& message,
                                           const Remedy& remedy) const;
  void add_warning(std::size_t row, std::size_t column, const std::string& message, const Remedy& remedy);
  /// Reports an error after which nothing more can be read, and throws an InputError.
  [[noreturn]] void throw_error(std::size_t column, const std::string& message, const Remedy& remedy) const;
  void add_warning(std::size_t row, std::size_t column, std::string message);
  /// A sentence, with a space before it, on the columns of numbers that match no party; or nothing.
  [[nodiscard]] std::string describe_unread_columns() const;
  /// Says which columns of numbers went unread and which parties were counted as others.
  void report_unused_data();

  static constexpr std::size_t kNoRow = -1;

  const UserFile& file;
  TableKind kind;
  NameIndex& names;
  Diagnostics& diagnostics;
  CellTable table;
  std::vector<SheetColumn> columns;
  ColumnRole party_column_role =
      ColumnRole::none;  ///< what the headings or the user say that party columns hold
  std::map<std::string, PartyLabel, std::less<>> party_labels;  ///< all that have been met
  std::vector<std::size_t> stage_columns;  ///< the votes at each stage of a count, if each has a column
  /// While set, an error in a row is a warning that the row is left out, and is counted in
  /// `skipped_row_count`.
  bool skips_invalid_rows = false;
  std::size_t skipped_row_count = 0;
  [[nodiscard]] bool is_misspelt_party(std::size_t row, std::size_t column) const;

 private:
  void assign_roles();
  void apply_column_options();
  void filter_rows();
  std::optional<ParsedNumber> read_number(std::size_t row, std::size_t column);
  void infer_date_order();

  std::array<std::size_t, static_cast<std::size_t>(ColumnRole::none) + 1> best_columns_{};
  std::optional<DateOrder> date_order_;
  bool is_date_order_inferred_ = false;
};

/// Whether shares without a per cent sign are percentages: as the user chose, or else by what most of the
/// sums of one seat's or one poll's shares come to.
bool are_percentages(const TableReadOptions& choices, std::span<const double> sums);

}  // namespace hustings
