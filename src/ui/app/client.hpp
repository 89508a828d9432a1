#pragma once

// Schedules encoded requests to the engine and the page. app/request.hpp is the typed interface.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "json/document.hpp"

namespace hustings::ui {

/// A request that a view repeats in every frame, with its last successful reply.
struct RequestSlot {
  using Decode = std::shared_ptr<const void> (*)(const json::Reader&);

  /// The encoded request, preceded by any cheaper previews. Each is sent after the previous one is answered.
  std::vector<std::string> stages;
  std::uint64_t fingerprint = 0;  ///< of the request
  std::size_t answered_stage_count = 0;
  Decode decode = nullptr;
  bool background = false;
  bool is_requested = false;   ///< in this frame
  bool is_single_use = false;  ///< stays requested until it is answered
  bool in_flight = false;
  int revision = 0;       ///< incremented when `stages` changes
  int request_order = 0;  ///< position among the slots requested in this frame
  double changed_at = -1;
  double refine_at = 0;

  std::shared_ptr<const void> value;
  std::string error;
  std::vector<std::string> warnings;
  bool unread = false;
  bool can_retry = false;  ///< `error` is a failed download

  [[nodiscard]] bool is_pending() const { return answered_stage_count < stages.size(); }
};

struct OutgoingRequest {
  int request_id = 0;
  std::string text;
};

/// Keeps at most one engine request in flight. The next is chosen when the engine becomes idle, so a
/// superseded request is never sent.
class RequestClient {
 public:
  RequestSlot& get_slot(const std::string& name) { return slots_[name]; }
  /// Marks `slot` as requested in this frame, and restarts it if `stages` is not empty.
  void request_slot(RequestSlot& slot, std::vector<std::string> stages = {});

  void begin_frame(double seconds);
  /// Returns the next request that is ready to send.
  std::optional<OutgoingRequest> take_next_request();
  void receive_response(int request_id, std::string_view response);
  /// Discards the engine's replies when the election changes.
  void clear_election_slots();
  /// Restarts every repeated request whose `can_retry` is set.
  void retry_failed_downloads();

  /// Whether any requested slot is pending.
  [[nodiscard]] bool is_busy() const;
  /// Returns the seconds until a debounced request is ready to send.
  [[nodiscard]] std::optional<double> get_delay_seconds() const;

  bool is_engine_paused = false;  ///< while an election is being opened

 private:
  struct PendingRequest {
    std::string slot;
    int revision = 0;
    bool to_engine = false;
  };

  OutgoingRequest start_request(const std::string& name, RequestSlot& slot);

  std::map<std::string, RequestSlot> slots_;
  std::map<int, PendingRequest> pending_requests_;
  int last_request_id_ = 0;
  int frame_request_count_ = 0;
  double now_ = 0;
  bool engine_busy_ = false;
};

}  // namespace hustings::ui
