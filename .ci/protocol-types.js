// Writes the types that browser code imports from "protocol", from the protocol's own schema.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

// The compiler knows only the older spelling of a tuple.
const text = readFileSync("docs/protocol.schema.json", "utf8").replaceAll(
  '"prefixItems"',
  '"items"',
);
const schema = JSON.parse(text);
const OPTIONAL_FIELDS = ["Ok", "Options", "Clock"];
const commands = new Set(JSON.stringify(schema.$defs.ClientFrame).match(/(?<=\$defs\/)\w+/g));

for (const [name, shape] of Object.entries(schema.$defs)) {
  const fields = shape.properties ?? {};
  // Each title would become a type of its own.
  for (const field of Object.values(fields)) delete field.title;
  // The connection adds a command's id, and the server sends even the fields that have defaults.
  if (commands.has(name)) shape.required = shape.required.filter((field) => field !== "id");
  else if (!OPTIONAL_FIELDS.includes(name)) shape.required = Object.keys(fields);
}

const types = await compile(schema, "Frame", { additionalProperties: false, maxItems: 2 });
const aliases = `
export type Command = Exclude<ClientFrame, Hello>;
export type Message = ServerFrame;
export type ErrorMessage = Error;
`;
mkdirSync("node_modules/.cache", { recursive: true });
writeFileSync("node_modules/.cache/protocol.d.ts", types + aliases);
