#pragma once

#include "api/session.hpp"
#include "messages/score_export.hpp"
#include "messages/score_odds.hpp"

namespace hustings {

msg::ScoreReply answer_score(Session& session, const msg::ScoreRequest& request);
msg::OddsReply answer_odds(Session& session, const msg::OddsRequest& request);
msg::ExportReply answer_export(Session& session, const msg::ExportRequest& request);
msg::WithholdReply answer_withhold(Session& session, const msg::WithholdRequest& request);

}  // namespace hustings
