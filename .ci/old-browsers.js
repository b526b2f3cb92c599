// Televisions run Chromium 76, so the wall and all that it loads must be ES2019.

import { readdirSync, readFileSync } from "node:fs";
import { parse } from "acorn";

const NEWER_METHODS =
  /\.(at|replaceAll|replaceChildren|findLast|findLastIndex|toSorted|toReversed|hasOwn)\(|structuredClone/;

function faultIn(source) {
  try {
    parse(source, { ecmaVersion: 2019, sourceType: "module" });
  } catch (error) {
    return error.message;
  }
  return source.match(NEWER_METHODS)?.[0];
}

for (const folder of ["client/battleship_web/common", "client/battleship_web/wall"]) {
  const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"));
  for (const script of scripts) {
    const fault = faultIn(readFileSync(`${folder}/${script}`, "utf8"));
    if (!fault) continue;
    console.error(`${folder}/${script} is too new for Chromium 76: ${fault}`);
    process.exitCode = 1;
  }
}
