#include "ui/views/district/find_seat.hpp"

#include "messages/find_seat.hpp"
#include "ui/app/request.hpp"

namespace hustings::ui {
namespace {

// Answered by web/app/find-seat.ts.

struct LookupMatch {
  std::string place;  ///< empty for a postcode
  std::string seat;
  HUSTINGS_FIELDS(place, seat)
};

struct LookupReply {
  std::vector<LookupMatch> matches;
  HUSTINGS_FIELDS(matches)
};

struct LookupRequest {
  static constexpr std::string_view kOp = "page.lookup";
  using Reply = LookupReply;
  std::string query;
  HUSTINGS_FIELDS(query)
};

struct DeviceLocation {
  double longitude = 0;
  double latitude = 0;
  HUSTINGS_FIELDS(longitude, latitude)
};

struct DeviceLocationRequest : msg::EmptyReply {
  static constexpr std::string_view kOp = "page.locate";
  using Reply = DeviceLocation;
};

struct LocationSearch {
  bool is_active = false;
  std::string error;
};

}  // namespace

std::vector<PlaceMatch> find_places(App& app, Ui& ui, const std::string& query) {
  std::vector<PlaceMatch> places;
  if (!app.host.has_lookup) return places;
  const auto response = request_reply(app, LookupRequest{query});
  draw_notice(ui, response.error, Severity::error);
  if (!response || response.pending || !response.error.empty()) return places;
  for (const LookupMatch& match : response->matches) {
    const auto index = app.find_district_index(match.seat);
    if (!index) continue;
    const std::string& name = app.get_election().seats[*index].name;
    places.push_back({match.place.empty() ? name : concat(match.place, ": ", name), *index});
  }
  return places;
}

std::optional<std::size_t> draw_location_button(App& app, Ui& ui) {
  if (!app.get_election().has_outlines) return std::nullopt;
  auto& search = app.get_view_state<LocationSearch>();
  if (draw_button(ui, translate("Use my location"), {.emphasis = Emphasis::quiet})) {
    search = {.is_active = true};
    send_request(app, DeviceLocationRequest{});
  }
  draw_notice(ui, search.error, Severity::warning);
  if (!search.is_active) return std::nullopt;
  draw_note(ui, translate("Your location stays on this device."));
  const auto location = get_response<DeviceLocationRequest>(app);
  if (location.pending) return std::nullopt;
  std::string error(location.error);
  if (error.empty()) {
    if (!app.require_full_election()) return std::nullopt;
    const auto found = request_reply(
        app, msg::LocateRequest{app.get_election().election, location->longitude, location->latitude});
    if (found.pending) return std::nullopt;
    error = found.error;
    if (error.empty() && !found->seat.empty()) {
      search = {};
      return app.find_district_index(found->seat);
    }
  }
  search = {.error = error.empty() ? translate("No seat of this election covers your location.") : error};
  ui.requests.needs_relayout = true;
  return std::nullopt;
}

}  // namespace hustings::ui
