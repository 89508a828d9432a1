#include "io/import/share_reader.hpp"

#include <algorithm>

namespace hustings {

ShareReader::ShareReader(Sheet& sheet)
    : sheet_(sheet), plain_values_(sheet.names.contest.parties.size() + 1), percent_values_(plain_values_) {
  const ElectionDefinition& definition = sheet.names.contest;
  if (sheet.kind == TableKind::polls && !definition.earlier_results.empty())
    last_shares_ = definition.compute_national_shares(definition.earlier_results.front());
}

void ShareReader::add_cell(std::size_t row, std::size_t column, std::size_t party_index) {
  if (const auto share = sheet_.read_share(row, column)) {
    std::optional<double>& sum = (share->has_percent_sign ? percent_values_ : plain_values_)[party_index];
    sum = sum.value_or(0) + share->value;
  }
}

void ShareReader::add_party_columns(std::size_t row, const std::vector<std::size_t>& columns) {
  const auto is_joint = [&](std::size_t column) { return sheet_.columns[column].parties.size() > 1; };
  for (const std::size_t column : columns) {
    if (!is_joint(column)) add_cell(row, column, sheet_.columns[column].parties.front());
  }
  for (const std::size_t column : columns) {
    if (is_joint(column)) add_joint_cell(row, column, sheet_.columns[column].parties);
  }
}

void ShareReader::add_joint_cell(std::size_t row, std::size_t column, std::span<const PartyIndex> members) {
  constexpr double kMinWeight = 0.001;  // so that a party without a last result gets a part
  const ElectionDefinition& definition = sheet_.names.contest;
  std::vector<PartyIndex> recipients;
  double total_weight = 0;
  const auto get_weight = [&](PartyIndex party) {
    return last_shares_.empty() ? 1 : std::max(last_shares_[party], kMinWeight);
  };
  for (const PartyIndex party : members) {
    const bool is_separate = !last_shares_.empty() && definition.get_polling_group(party) == party &&
                             definition.parties[party].kind == PartyKind::party;
    if (plain_values_[party] || percent_values_[party] || (!recipients.empty() && !is_separate)) continue;
    recipients.push_back(party);
    total_weight += get_weight(party);
  }
  const auto share = recipients.empty() ? std::nullopt : sheet_.read_share(row, column);
  if (!share) return;
  PartialShares& values = share->has_percent_sign ? percent_values_ : plain_values_;
  double remainder = share->value;
  for (const PartyIndex party : members) remainder -= values[party].value_or(0);
  for (const PartyIndex party : recipients)
    values[party] = std::max(0.0, remainder) * (get_weight(party) / total_weight);
}

PartialShares ShareReader::take_shares() {
  const auto sum_shares = [](const PartialShares& shares) {
    double sum = 0;
    for (const auto& share : shares) sum += share.value_or(0);
    return sum;
  };
  // Beside "41%" and "23%", a bare 0.35 may be either; it is a fraction if there is room for it as one.
  const double bare = sum_shares(plain_values_);
  const double marked = convert_percentage(sum_shares(percent_values_));
  const bool percent = sheet_.file.read.shares.empty() && marked > 0
                           ? marked + bare > 1.03
                           : are_percentages(sheet_.file.read, {&bare, 1});
  PartialShares shares(plain_values_.size());
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (plain_values_[i] || percent_values_[i])
      shares[i] = convert_percentage(percent_values_[i].value_or(0)) +
                  (percent ? convert_percentage(plain_values_[i].value_or(0)) : plain_values_[i].value_or(0));
    plain_values_[i].reset();
    percent_values_[i].reset();
  }
  return shares;
}

}  // namespace hustings
