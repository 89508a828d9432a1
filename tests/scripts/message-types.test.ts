import assert from "node:assert/strict";
import { test } from "node:test";
import { generateMessageTypes } from "../../scripts/build/message-types.ts";

const header = (members: string, fields: string) => `
enum class Mood { calm, wild };
constexpr std::string_view enum_names(Mood) { return "calm, wild"; }

struct Ask {
  static constexpr std::string_view kOp = "ask";
  using Reply = Ask;
${members}
  HUSTINGS_FIELDS(${fields})
};
`;

test("each member of a message gets the type that it has in JSON", () => {
  const members = `
  std::map<std::string, std::vector<int>> lists;
  std::optional<Date> day;
  Mood mood = Mood::calm;
  double log = 0;  ///< may be infinite`;
  const types = generateMessageTypes(header(members, "lists, day,\n  mood, log"));
  const expected = [
    'Mood = "calm" | "wild"',
    "lists: Record<string, Array<number>>;",
    "day?: IsoDate;",
    "mood: Mood;",
    "log: number | null;",
    '"ask": { args: Ask; reply: Ask };',
  ];
  assert.deepEqual(
    expected.filter((line) => !types.includes(line)),
    [],
  );
});

test("a member that cannot be typed stops the build", () => {
  assert.throws(() => generateMessageTypes(header("  std::set<int> some;", "some")), /std::set<int>/);
  assert.throws(
    () => generateMessageTypes(header("  int a = 0, b = 0;", "a, b")),
    /member b of the message Ask/,
  );
});
