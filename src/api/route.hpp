#pragma once

#include <span>

#include "api/session.hpp"
#include "json/codec.hpp"

namespace hustings {

/// Which forms of its reply a request asks for. An op that has no report always gives its value.
struct ReplyForms {
  bool value = true;
  bool report = false;
};

/// What serves one op.
struct Route {
  std::string_view op;
  void (*serve)(Session& session, const json::Reader& args, const json::Writer& response, ReplyForms forms);
};

/// The route to `Reply answer(Session&, const Request&)`. If `std::string report(const Session&, const
/// Request&, const Reply&)` is given too, a caller may ask for the reply as readable text.
template <class Request, auto answer, auto report = nullptr>
constexpr Route make_route() {
  return {Request::kOp, [](Session& session, const json::Reader& args, const json::Writer& response,
                           [[maybe_unused]] ReplyForms forms) {
            Request request;
            json::read_value(args, request);
            const typename Request::Reply reply = answer(session, request);
            if constexpr (!std::is_null_pointer_v<decltype(report)>) {
              if (forms.report) response.add_member("report").set_string(report(session, request, reply));
              if (!forms.value) return;
            }
            json::write_value(response.add_member("value"), reply);
          }};
}

std::span<const Route> get_election_routes();
std::span<const Route> get_forecast_routes();
std::span<const Route> get_score_routes();
std::span<const Route> get_backtest_routes();
std::span<const Route> get_publish_routes();

using RouteLists = std::initializer_list<std::span<const Route>>;

/// As in dispatch.hpp, but by these routes alone.
std::string dispatch_request(Session& session, std::string_view request, RouteLists lists);

}  // namespace hustings
