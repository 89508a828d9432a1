#include "api/publish/locate.hpp"

#include <cstddef>
#include <vector>

#include "base/error.hpp"

namespace hustings {
namespace {

/// By the even-odd rule, so that a hole is outside.
bool is_inside_outline(const Outline& outline, double x, double y) {
  bool is_inside = false;
  for (const std::vector<int>& ring : outline.rings) {
    for (std::size_t index = 0; index + 1 < ring.size(); index += 2) {
      const std::size_t next = index + 3 < ring.size() ? index + 2 : 0;
      const double x0 = ring[index];
      const double y0 = ring[index + 1];
      const double x1 = ring[next];
      const double y1 = ring[next + 1];
      if ((y0 > y) != (y1 > y) && x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)) is_inside = !is_inside;
    }
  }
  return is_inside;
}

}  // namespace

msg::LocateReply answer_locate(Session& session, const msg::LocateRequest& request) {
  const Election& election = session.get_election(request.election);
  const std::vector<double>& projection = election.outline_projection;
  if (projection.size() != 4)
    throw_input_error(election.definition.name, " has no outlines in longitude and latitude.");
  // A map that crosses the antimeridian continues beyond 180 degrees.
  const double longitude = request.longitude < projection[0] ? request.longitude + 360 : request.longitude;
  const double x = (longitude - projection[0]) * projection[2];
  const double y = (request.latitude - projection[1]) * projection[3];
  for (const Outline& outline : election.outlines) {
    if (is_inside_outline(outline, x, y)) return {election.definition.districts[outline.district].id};
  }
  return {};
}

}  // namespace hustings
