// Preloaded with --import. KILL_AT_CALL="renameSync:2" sends SIGKILL before the second call of fs.renameSync.
// For writeFileSync, half of the data is written first.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [name, callNumber] = process.env.KILL_AT_CALL.split(":");
const original = fs[name];
let callCount = 0;
fs[name] = (target, data, ...rest) => {
  if (++callCount !== Number(callNumber)) return original(target, data, ...rest);
  if (name === "writeFileSync") original(target, data.slice(0, data.length / 2));
  process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
