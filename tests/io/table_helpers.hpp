#pragma once

// Small tables and elections, written inline.

#include <gmock/gmock.h>

#include <algorithm>

#include "base/error.hpp"
#include "io/import/table_loader.hpp"

namespace hustings {

/// Commas part the cells, and a backtick stands for a comma within one.
inline UserFile make_csv_file(std::string text, TableReadOptions read = {}, std::string name = "t.csv") {
  std::ranges::replace(text, ',', '\t');
  std::ranges::replace(text, '`', ',');
  read.option_syntax = OptionSyntax::command_line;
  return {std::move(name), std::move(text), std::move(read)};
}

inline Date parse_iso_date(std::string_view iso) { return *Date::from_iso(iso); }

/// The message with which `action` is rejected.
inline std::string capture_input_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "not rejected";
}

inline auto has_substrings(const std::vector<std::string>& parts) {
  std::vector<testing::Matcher<std::string>> each;
  each.reserve(parts.size());
  for (const std::string& part : parts) each.push_back(testing::HasSubstr(part));
  return testing::AllOfArray(each);
}

/// Three seats and the parties lab, con, ld and oth, voting on 1 June 2025. `tables` are further entries.
inline std::vector<UserFile> make_small_directory(const std::string& tables = "",
                                                  std::vector<UserFile> files = {}) {
  files.push_back(
      {"election.json",
       R"({"format": 1, "name": "Small", "date": "2025-06-01", "areas": {"GB": "national", "UK": "country"},
    "parties": [{"id": "lab", "name": "Labour"}, {"id": "con", "name": "Conservative"},
                {"id": "ld", "name": "Liberal Democrats", "aliases": ["Lib Dem"]}, {"id": "oth", "kind": "other"}],
    "tables": [{"kind": "seats", "file": "seats.csv"}, {"kind": "earlier", "file": "last.csv", "date": "2020-05-07"})" +
           tables + "]}"});
  files.push_back(make_csv_file(
      "seat,name,region\nS1,West Dunbartonshire,North\nS2,Ynys Môn,South\nS3,Brighton and Hove,South\n", {},
      "seats.csv"));
  files.push_back(
      make_csv_file("seat,lab,con,ld\nS1,500,300,200\nS2,300,500,200\nS3,450,400,150\n", {}, "last.csv"));
  return files;
}

inline Election load_or_throw(const std::vector<UserFile>& files, std::string* warnings = nullptr) {
  Diagnostics problems;
  const auto election = load_election_directory(files, problems);
  problems.throw_if_errors();
  for (const std::string& warning : problems.format_warnings()) {
    if (warnings != nullptr) *warnings += warning + '\n';
  }
  return *election;
}

}  // namespace hustings
