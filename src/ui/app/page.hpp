#pragma once

// Requests to the page. They use the engine's envelope, but web/app/services.ts handles every op that starts
// with "page.". Any of them may fail, especially in a sandboxed iframe.

#include "i18n/locale.hpp"
#include "messages/election.hpp"
#include "ui/app/branding.hpp"

namespace hustings::ui::page {

/// Starts the id of an election that a link carries. web/app/elections.ts assigns it.
inline constexpr std::string_view kSharedElectionPrefix = "shared-";

struct TextReply {
  std::optional<std::string> text;
  HUSTINGS_FIELDS(text)
};

struct ElectionListing {
  std::string id;
  std::string name;
  bool kept = false;  ///< stored in the browser rather than published with the site
  HUSTINGS_FIELDS(id, name, kept)
};

/// The page's elections and capabilities, supplied once at startup.
struct HostInfo {
  std::vector<ElectionListing> elections;
  std::string default_election;
  int threads = 1;
  bool can_embed = false;
  bool can_save_offline = false;
  std::optional<Date> today;
  Locale locale;
  bool has_lookup = false;  ///< the site has a table of postcodes or places
  bool has_archive = false;
  std::optional<Branding> branding;
  HUSTINGS_FIELDS(locale, elections, default_election, threads, can_embed, can_save_offline, today,
                  has_lookup, has_archive, branding)
};

/// Loads a built-in or stored election into the engine under its id.
struct OpenRequest {
  static constexpr std::string_view kOp = "page.open";
  using Reply = msg::ElectionInfo;
  std::string election;
  bool whole = false;
  HUSTINGS_FIELDS(election, whole)
};

/// Writes a packed election to browser storage, or deletes it if `packed` is empty. Use
/// App::store_election().
struct StoreElectionRequest {
  static constexpr std::string_view kOp = "page.keep";
  using Reply = msg::EmptyReply;
  std::string election;
  std::string name;
  std::string packed;
  HUSTINGS_FIELDS(election, name, packed)
};

struct DownloadRequest {
  static constexpr std::string_view kOp = "page.download";
  using Reply = msg::EmptyReply;
  std::string name;  ///< if it ends in .png, `text` is SVG to rasterise
  std::string text;
  bool more = false;  ///< `text` is a chunk; the file is saved after a chunk with `more` false
  HUSTINGS_FIELDS(name, text, more)
};

struct CopyRequest {
  static constexpr std::string_view kOp = "page.copy";
  using Reply = msg::EmptyReply;
  std::string text;
  HUSTINGS_FIELDS(text)
};

/// Returns the page's URL with `fragment`, or the HTML snippet that embeds it if `title` is not empty.
struct LinkRequest {
  static constexpr std::string_view kOp = "page.link";
  using Reply = TextReply;
  std::string fragment;
  std::string title;
  int revision = 0;  ///< App::user_data_revision, since the reply carries that data
  HUSTINGS_FIELDS(fragment, title, revision)
};

/// Saves `election` as one file that opens at `fragment`, or as a site in a .zip.
struct ExportSiteRequest {
  static constexpr std::string_view kOp = "page.export-site";
  using Reply = msg::EmptyReply;
  std::string election;
  std::string fragment;
  bool as_zip = false;
  HUSTINGS_FIELDS(election, fragment, as_zip)
};

}  // namespace hustings::ui::page
