#include "io/format/withheld_scores.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "json/codec.hpp"

namespace hustings {
namespace {

/// Early files stored a whole request as the signature, with this for no scenario.
constexpr std::string_view kEmptyStoredScenario =
    R"({"adjustments":[],"declared":[],"flows":{},"miss":"","pins":[],"votes":[],"votes_are_polls":false,"withdrawn":[]})";

}  // namespace

std::string encode_withheld_scores(const WithheldScores& scores) { return json::encode(scores); }

WithheldScores decode_withheld_scores(const std::string& text, std::size_t district_count,
                                      std::size_t party_count) {
  auto scores = json::decode<WithheldScores>(text, "the stored scores");
  const auto are_party_indices = [&](const std::vector<std::uint32_t>& parties) {
    return std::ranges::all_of(parties, [&](std::uint32_t party) { return party < party_count; });
  };
  const auto is_grouping = [&](const std::vector<std::uint32_t>& grouping) {
    return grouping.size() == party_count && are_party_indices(grouping);
  };
  const StoredCoverage& coverage = scores.coverage;
  const auto is_grouping_index = [&](int index) {
    return index >= -1 && index < std::ssize(coverage.groupings);
  };
  if (coverage.seats.size() != district_count || !are_party_indices(scores.totalled) ||
      !std::ranges::all_of(coverage.groupings, is_grouping) ||
      !std::ranges::all_of(coverage.seats, is_grouping_index))
    throw_input_error("The stored scores of ", scores.row.name, " do not fit this election.");
  return scores;
}

std::string encode_forecast_signature(const ForecastSignature& signature) { return json::encode(signature); }

std::optional<ForecastSignature> decode_forecast_signature(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const json::Document document(text, "the stored scores' signature");
  const json::Reader root = document.get_reader();
  if (const auto scenario = root.find_member("scenario");
      scenario && scenario->to_json() != kEmptyStoredScenario)
    return std::nullopt;
  ForecastSignature signature;
  std::string_view names = ForecastSignature::kFieldNames;
  const auto read_member = [&](auto& field) {
    if (const auto member = root.find_member(json::pop_name(names))) json::read_value(*member, field);
  };
  signature.apply_to_fields([&](auto&... field) { (read_member(field), ...); });
  return signature;
}

}  // namespace hustings
