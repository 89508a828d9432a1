#include "api/dispatch.hpp"

#include <charconv>
#include <new>
#include <utility>

#include "api/error_code.hpp"
#include "api/route.hpp"
#include "model/fit_national.hpp"

namespace hustings {
namespace {

const Route& find_route(const std::string& op, RouteLists lists) {
  for (const auto routes : lists) {
    for (const Route& route : routes) {
      if (route.op == op) return route;
    }
  }
  throw UnsupportedRequestError(concat("There is no request called \"", op, "\"."));
}

/// Removes the attachments from the end of `text`. Each is a record separator, which JSON never contains,
/// then an index in decimal, a colon and its text. formatRequest in web/engine/engine.ts writes them.
json::Attachments extract_attachments(std::string_view& text) {
  constexpr char kRecordSeparator = '\x1e';
  json::Attachments attachments;
  std::size_t start = text.find(kRecordSeparator);
  const std::string_view whole = std::exchange(text, text.substr(0, start));
  while (start != std::string_view::npos) {
    const std::size_t end = whole.find(kRecordSeparator, start + 1);
    const std::string_view record = whole.substr(0, end).substr(start + 1);
    std::size_t index = 0;
    const auto [rest, error] = std::from_chars(record.data(), record.data() + record.size(), index);
    const std::string_view content = record.substr(rest - record.data());
    if (error != std::errc() || !content.starts_with(':'))
      throw_input_error("An attachment of a request must start with an index and a colon.");
    attachments[index] = content.substr(1);
    start = end;
  }
  return attachments;
}

std::string serve_request(Session& session, std::string_view text, RouteLists lists) {
  const json::Attachments attachments = extract_attachments(text);
  const json::Document request(text, "request", attachments);
  const json::Reader envelope = request.get_reader();
  const auto op = envelope.find_member("op");
  const auto args = envelope.find_member("args");
  const auto report = envelope.find_member("report");
  const auto value = envelope.find_member("value");
  if (!op || !args) throw_input_error("A request needs \"op\" and \"args\".");
  json::DocumentBuilder response;
  find_route(op->get_string(), lists)
      .serve(session, *args, response.get_writer(),
             {.value = !value || value->get_boolean(), .report = report && report->get_boolean()});
  json::write_value(response.get_writer().add_member("warnings"), session.warnings);
  return response.to_json();
}

std::string encode_error_response(ErrorCode code, const std::string& message) {
  json::DocumentBuilder response;
  json::write_value(response.get_writer().add_member("code"), code);
  response.get_writer().add_member("error").set_string(message);
  return response.to_json();
}

}  // namespace

std::string dispatch_request(Session& session, std::string_view request) {
  session.history_adjuster = adjust_to_history;
  return dispatch_request(session, request,
                          {get_election_routes(), get_forecast_routes(), get_score_routes(),
                           get_backtest_routes(), get_publish_routes()});
}

std::string dispatch_request(Session& session, std::string_view request, RouteLists lists) {
  session.warnings.clear();
  const ScopedLocale locale_scope(session.locale);
  try {
    return serve_request(session, request, lists);
  } catch (const UnsupportedRequestError& error) {
    return encode_error_response(ErrorCode::unsupported_request, error.what());
  } catch (const InputError& error) {
    return encode_error_response(ErrorCode::invalid_input, error.what());
  } catch (const std::bad_alloc&) {
    return encode_error_response(ErrorCode::out_of_memory, "There is not enough memory for that request.");
  } catch (const std::exception& error) {
    return encode_error_response(ErrorCode::internal, concat("Hustings failed: ", error.what()));
  }
}

}  // namespace hustings
