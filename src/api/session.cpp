#include "api/session.hpp"

#include "api/forecast/run.hpp"
#include "base/error.hpp"

namespace hustings {

Session::Session() : runs_(std::make_unique<RunCache>()) {}
Session::~Session() = default;

const Election& Session::open_election(const std::string& key, Election election) {
  close_election(key);
  return elections_.emplace(key, std::move(election)).first->second;
}

void Session::close_election(const std::string& key) {
  if (!elections_.contains(key)) return;
  *runs_ = {};  // they refer to the elections
  elections_.erase(key);
}

const Election& Session::get_election(const std::string& key) const {
  const auto found = elections_.find(key);
  if (found == elections_.end()) throw_input_error("No election is open as \"", key, "\".");
  return found->second;
}

}  // namespace hustings
