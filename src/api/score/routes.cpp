#include <array>

#include "api/route.hpp"
#include "api/score/handlers.hpp"
#include "report/scorecard.hpp"

namespace hustings {

namespace {

std::string report_score(const Session&, const msg::ScoreRequest&, const msg::ScoreReply& reply) {
  return format_scorecard(reply);
}

std::string report_odds(const Session&, const msg::OddsRequest&, const msg::OddsReply& reply) {
  return format_odds_scorecard(reply);
}

}  // namespace

std::span<const Route> get_score_routes() {
  static constexpr std::array kRoutes = {
      make_route<msg::ScoreRequest, answer_score, report_score>(),
      make_route<msg::OddsRequest, answer_odds, report_odds>(),
      make_route<msg::ExportRequest, answer_export>(),
      make_route<msg::WithholdRequest, answer_withhold>(),
  };
  return kRoutes;
}

}  // namespace hustings
