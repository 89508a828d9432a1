#include "api/publish/scored_tables.hpp"

#include <algorithm>
#include <cstddef>

#include "base/error.hpp"
#include "io/import/table_kind.hpp"
#include "io/table/sheet.hpp"

namespace hustings {
namespace {

/// Whether `file` names each seat's winner and gives no probability. That may be a forecast or a result.
bool is_winners_table(const UserFile& file, const ElectionDefinition& definition) {
  NameIndex names(definition);
  Diagnostics ignored;
  const Sheet sheet(file, TableKind::rival, names, ignored);
  return sheet.has_column(ColumnRole::winner) && !sheet.has_column(ColumnRole::probability) &&
         !sheet.has_column(ColumnRole::party_column);
}

}  // namespace

msg::ClassifyScoredReply answer_classify_scored(Session& session, const msg::ClassifyScoredRequest& request) {
  const ElectionDefinition& definition = session.get_election(request.election).definition;
  msg::ClassifyScoredReply reply;
  for (const UserFile& file : request.files) {
    const TableKind kind = infer_table_kind(file, definition, false);
    if (kind == TableKind::polls || kind == TableKind::hexes || kind == TableKind::outlines)
      throw_input_error(file.name, " holds polls or a map; expected a forecast, odds or results.");
    reply.kinds.emplace_back(kind == TableKind::result ? "result"
                             : kind == TableKind::odds ? "odds"
                                                       : "rival");
  }
  // Beside a forecast, a table of winners is the result.
  if (!request.has_forecast && request.files.size() < 2) return reply;
  for (std::size_t index = request.files.size(); index > 0 && !std::ranges::contains(reply.kinds, "result");
       --index) {
    if (is_winners_table(request.files[index - 1], definition)) reply.kinds[index - 1] = "result";
  }
  return reply;
}

}  // namespace hustings
