#pragma once

// Rules that clients ask the engine to apply, so that each is written once.

#include "base/user_file.hpp"
#include "messages/scenario.hpp"

namespace hustings::msg {

/// Whether `setup` uses data that a lean election omits: rival forecasts, the result or earlier polls.
inline bool requires_full_election(const Setup& setup) {
  return setup.blend || setup.scenario.replay || !setup.scenario.miss.empty();
}

struct RequirementsReply {
  bool full_election = false;  ///< a lean election lacks data that the setup uses
  HUSTINGS_FIELDS(full_election)
};

struct RequirementsRequest {
  static constexpr std::string_view kOp = "requirements";
  using Reply = RequirementsReply;
  Setup setup;
  HUSTINGS_FIELDS(setup)
};

struct FormatProbabilitiesReply {
  std::vector<std::string> texts;
  HUSTINGS_FIELDS(texts)
};

/// Words each probability as the app does, such as "97 in 100".
struct FormatProbabilitiesRequest {
  static constexpr std::string_view kOp = "format-probabilities";
  using Reply = FormatProbabilitiesReply;
  std::vector<double> probabilities;
  HUSTINGS_FIELDS(probabilities)
};

struct FormatFilesReply {
  std::vector<UserFile> files;
  HUSTINGS_FIELDS(files)
};

/// Converts the files of a saved draft to their text on disk: each .csv file from tab-separated cells to CSV.
struct FormatFilesRequest {
  static constexpr std::string_view kOp = "format-files";
  using Reply = FormatFilesReply;
  std::vector<UserFile> files;
  HUSTINGS_FIELDS(files)
};

}  // namespace hustings::msg
