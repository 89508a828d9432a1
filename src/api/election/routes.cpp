#include <array>

#include "api/election/allocate.hpp"
#include "api/election/declared.hpp"
#include "api/election/draft.hpp"
#include "api/election/election_info.hpp"
#include "api/election/locale.hpp"
#include "api/route.hpp"
#include "io/format/packed_file.hpp"
#include "io/import/table_loader.hpp"
#include "model/parameters_file.hpp"
#include "model/seat_estimate_pools.hpp"

namespace hustings {
namespace {

Election load_election_files(Session& session, const std::vector<UserFile>& files) {
  Diagnostics problems;
  std::optional<Election> election = load_election_directory(files, problems);
  problems.throw_if_errors();
  session.warnings = problems.format_warnings();
  return std::move(*election);
}

msg::ElectionInfo answer_open(Session& session, const msg::OpenRequest& request) {
  Election election = request.files.empty() ? unpack_election(request.packed, request.file)
                                            : load_election_files(session, request.files);
  msg::ElectionInfo info = describe_election(request, election);
  session.open_election(request.election, std::move(election));
  return info;
}

msg::EmptyReply answer_close(Session& session, const msg::CloseRequest& request) {
  session.close_election(request.election);
  return {};
}

msg::OutlinesReply answer_outlines(Session& session, const msg::OutlinesRequest& request) {
  msg::OutlinesReply reply;
  for (const Outline& outline : session.get_election(request.election).outlines) {
    reply.outlines.push_back({static_cast<int>(outline.district), outline.rings});
  }
  return reply;
}

msg::PackReply answer_pack(Session& session, const msg::PackRequest& request) {
  Election election = request.files.empty() ? session.get_election(request.election)
                                            : load_election_files(session, request.files);
  list_polling_misses(election);  // rejects faulty parameters
  if (request.lean) {
    add_seat_estimate_pools(election);
    election = make_lean_election(std::move(election));
  }
  const ElectionDefinition& contest = election.definition;
  return {pack_election(election),    contest.id, contest.name, contest.family, contest.date, election.listed,
          election.result.has_value()};
}

}  // namespace

std::span<const Route> get_election_routes() {
  static constexpr std::array kRoutes = {
      make_route<msg::OpenRequest, answer_open>(),
      make_route<msg::UseLocaleRequest, answer_use_locale>(),
      make_route<msg::CloseRequest, answer_close>(),
      make_route<msg::OutlinesRequest, answer_outlines>(),
      make_route<msg::PackRequest, answer_pack>(),
      make_route<msg::DeclaredRequest, answer_declared>(),
      make_route<msg::AllocateRequest, answer_allocate, report_allocate>(),
      make_route<msg::DraftRequest, answer_draft, report_draft>(),
  };
  return kRoutes;
}

}  // namespace hustings
