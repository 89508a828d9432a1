#include "json/codec.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/error.hpp"

namespace hustings {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

enum class Shade { light, dark };
constexpr std::string_view enum_names(Shade) { return "light, dark"; }

struct Sample {
  int count = 3;
  Shade shade = Shade::light;
  std::optional<Date> day;
  std::vector<double> scores;
  std::map<std::string, bool> flags;
  HUSTINGS_FIELDS(count, shade, day, scores, flags)
};

auto throws_input_error(const std::string& part) { return ThrowsMessage<InputError>(HasSubstr(part)); }
auto make_decoder(const std::string& text) {
  return [text] { json::decode<Sample>(text, "f.json"); };
}

TEST(Codec, WritesMembersByNameAndInfinityAsNull) {
  const Sample sample{.shade = Shade::dark, .scores = {0.5, INFINITY}, .flags = {{"a", true}}};
  EXPECT_EQ(json::encode(sample), R"({"count":3,"flags":{"a":true},"scores":[0.5,null],"shade":"dark"})");
}

TEST(Codec, AnAbsentMemberKeepsItsDefault) {
  const auto sample = json::decode<Sample>(R"({"day": "1970-01-11"})", "f.json");
  EXPECT_EQ(sample.count, 3);
  EXPECT_EQ(sample.day->days, 10);
}

TEST(Document, SortsMembersAndKeepsTheLastOfADuplicateKey) {
  const json::Document document(
      R"({"b": [1, -2.5, [], {}], "a": 1, "c": {"z": null, "y": "\u00e9"}, "a": true})", "f.json");
  EXPECT_EQ(document.get_reader().to_json(), R"({"a":true,"b":[1,-2.5,[],{}],"c":{"y":"é","z":null}})");
  EXPECT_TRUE(document.get_reader().find_member("a")->get_boolean());
  EXPECT_FALSE(document.get_reader().find_member("bb"));
  EXPECT_FALSE(document.get_reader().find_member("d"));
}

TEST(Document, ReadsAnIntegerBeyondTheSignedRange) {
  EXPECT_EQ(json::decode<double>("18446744073709551615", "f.json"), 0x1p64);
}

TEST(Document, AcceptsTheMaximumDepthAndNoMore) {
  const auto parse_nested = [](std::size_t depth) {
    const json::Document document(std::string(depth, '[') + std::string(depth, ']'), "f.json");
  };
  EXPECT_NO_THROW(parse_nested(json::kMaxDepth));
  EXPECT_THROW(parse_nested(json::kMaxDepth + 1), InputError);
}

TEST(Document, AnAttachmentReplacesTheStringValueAtItsIndex) {
  const json::Document document(R"({"z": "first", "a": [1, "", "third"]})", "f.json", {{1, "\"raw\"\n"}});
  EXPECT_EQ(document.get_reader().to_json(), R"({"a":[1,"\"raw\"\n","third"],"z":"first"})");
}

TEST(Codec, ARejectionGivesThePathAndTheCause) {
  EXPECT_THAT(make_decoder(R"({"scores": [1, "x"]})"),
              throws_input_error("f.json: scores[1] must be a number"));
  EXPECT_THAT(make_decoder(R"({"count": 1.5})"), throws_input_error("count must be a whole number"));
  EXPECT_THAT(make_decoder(R"({"shade": "grey"})"), throws_input_error("not one of light, dark"));
  EXPECT_THAT(make_decoder(R"({"cuont": 1})"), throws_input_error("cuont is not known"));
  EXPECT_THAT(make_decoder(R"({"day": "2023-02-29"})"), throws_input_error("real date"));
  EXPECT_THAT(make_decoder("{"), throws_input_error("f.json is not valid JSON"));
  EXPECT_THAT(make_decoder(std::string(100'000, '[')), throws_input_error("nests deeper"));
}

}  // namespace
}  // namespace hustings
