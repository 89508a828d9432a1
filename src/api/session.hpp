#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "election/election.hpp"
#include "i18n/locale.hpp"

namespace hustings {

struct Parameters;
struct RunCache;

/// What the engine remembers between requests: the open elections and its latest forecasts.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Election& open_election(const std::string& key, Election election);
  void close_election(const std::string& key);
  /// Rejects a key that is not open.
  [[nodiscard]] const Election& get_election(const std::string& key) const;
  RunCache& get_run_cache() { return *runs_; }

  /// adjust_to_history, or null in the lean engine, which does not link the fitting code.
  void (*history_adjuster)(const ElectionDefinition&, Date, Parameters&) = nullptr;
  Locale locale;
  std::vector<std::string> warnings;  ///< of the request being answered

 private:
  std::map<std::string, Election> elections_;
  std::unique_ptr<RunCache> runs_;
};

}  // namespace hustings
