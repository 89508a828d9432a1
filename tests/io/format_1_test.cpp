// The files that the first release wrote. tests/fixtures/format-1/README.md describes them.

#include <filesystem>
#include <fstream>
#include <iterator>

#include "io/format/directory_writer.hpp"
#include "io/format/packed_file.hpp"
#include "table_helpers.hpp"

namespace hustings {
namespace {

std::string read_format_1_file(const std::string& path) {
  std::ifstream stream(HUSTINGS_ROOT "/tests/fixtures/format-1/" + path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

Election load_format_1_directory(const std::string& directory) {
  std::vector<UserFile> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(HUSTINGS_ROOT "/tests/fixtures/format-1/" + directory)) {
    const std::string name = entry.path().filename();
    const std::string text = read_format_1_file(concat(directory, '/', name));
    files.push_back(name.ends_with(".csv") ? make_csv_file(text, {}, name) : UserFile{name, text});
  }
  return load_or_throw(files);
}

TEST(Format1, PackedFilesAreRepackedByteForByte) {
  for (const std::string name : {"plurality", "plurality-lean", "plurality-withheld", "preferential"}) {
    const std::string text = read_format_1_file(name + ".hustings.json");
    EXPECT_EQ(pack_election(unpack_election(text, name)), text) << name;
  }
}

TEST(Format1, DirectoriesHoldWhatTheFirstReleasePacked) {
  for (const std::string name : {"plurality", "preferential"}) {
    Election election = load_format_1_directory(name);
    election.outline_projection.clear();  // format 1 did not pack it
    const std::string expected = read_format_1_file(name + ".hustings.json");
    EXPECT_EQ(pack_election(election), expected) << name;
    EXPECT_EQ(pack_election(load_or_throw(write_election_directory(election))), expected) << name;
  }
}

TEST(Format1, PackedFieldsKeepTheirMeaning) {
  const Election election = unpack_election(read_format_1_file("plurality.hustings.json"), "plurality");
  const ElectionDefinition& definition = election.definition;
  EXPECT_EQ(definition.date, parse_iso_date("2020-05-07"));
  EXPECT_EQ(definition.unit, "councillor");
  EXPECT_EQ(definition.parties.at(0).noun, "the Reds");
  EXPECT_EQ(definition.parties.at(2).polled_as, PartyIndex(1));
  EXPECT_TRUE(definition.parties.at(3).abstains);
  EXPECT_EQ(definition.parties.at(4).kind, PartyKind::independent);
  EXPECT_EQ(definition.parties.at(5).kind, PartyKind::speaker);
  EXPECT_EQ(definition.parties.at(6).kind, PartyKind::other);
  EXPECT_TRUE(definition.regions.at(1).apart);
  EXPECT_FALSE(definition.regions.at(2).polled);
  EXPECT_EQ(definition.districts.at(1).seat_count, 2);
  EXPECT_EQ(definition.earlier_results.at(0).districts.at(0).votes.at(0).votes, 1200);
  EXPECT_EQ(election.polls.at(0).sample, 1000);
  EXPECT_EQ(election.byelections.at(0).overlap, 0.9);
  EXPECT_FALSE(election.listed);
}

}  // namespace
}  // namespace hustings
