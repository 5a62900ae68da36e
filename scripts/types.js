/**
 * Write the types that the page imports, from the OpenAPI document. With --check, see that they are
 * current.
 */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SOURCE = "tests/compat/openapi.json";
const WEB = "src/sevenstud/web";
const TARGET = `${WEB}/shared/types.d.ts`;

// A title would give each field a type of its own.
const withoutTitles = (key, value) =>
  key === "title" && typeof value === "string" ? undefined : value;
const { components, paths } = JSON.parse(readFileSync(SOURCE, "utf8"), withoutTitles);
// The document gives a union no name.
const bodyOf = (path) =>
  paths[`/api/v1${path}`].post.requestBody.content["application/json"].schema;
components.schemas.Command = { ...bodyOf("/tables/{table}/commands"), title: "Command" };
components.schemas.ClubCommand = { ...bodyOf("/clubs/{club}/commands"), title: "ClubCommand" };
const scripts = readdirSync(WEB, { recursive: true }).filter((file) => file.endsWith(".js"));
const imports = scripts.flatMap((file) =>
  readFileSync(`${WEB}/${file}`, "utf8").match(/@import .*types\.js/g),
);
const imported = new Set(imports.join().match(/\w+/g));
const properties = Object.fromEntries(
  Object.keys(components.schemas)
    .filter((name) => imported.has(name))
    .map((name) => [name, { $ref: `#/components/schemas/${name}` }]),
);
const compiled = await compile({ type: "object", properties, components }, "Schemas", {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: "/** Made from the server's OpenAPI document by `make types`. Do not edit. */",
  style: { printWidth: 100 },
});
const types = compiled.replace(/^export interface Schemas \{[^}]*\}\n/m, ""); // It only lists the rest.

if (!process.argv.includes("--check")) writeFileSync(TARGET, types);
else if (readFileSync(TARGET, "utf8") !== types) {
  console.error(`${TARGET} is out of date: run \`make types\`.`);
  process.exitCode = 1;
}
