/** Write the page's types from the OpenAPI document, or with --check see that they are current. */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SOURCE = "tests/compat/openapi.json";
const TARGET = "src/sevenstud/web/shared/types.d.ts";

// A title would give each field a type of its own.
const withoutTitles = (key, value) =>
  key === "title" && typeof value === "string" ? undefined : value;
const { components, paths } = JSON.parse(readFileSync(SOURCE, "utf8"), withoutTitles);
// The document gives a union no name.
const bodyOf = (path) =>
  paths[`/api/v1${path}`].post.requestBody.content["application/json"].schema;
components.schemas.Command = { ...bodyOf("/tables/{table}/commands"), title: "Command" };
components.schemas.ClubCommand = { ...bodyOf("/clubs/{club}/commands"), title: "ClubCommand" };
const properties = Object.fromEntries(
  Object.keys(components.schemas).map((name) => [name, { $ref: `#/components/schemas/${name}` }]),
);
const types = await compile({ type: "object", properties, components }, "Schemas", {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: "/** Made from the server's OpenAPI document by `make types`. Do not edit. */",
  style: { printWidth: 100 },
});

if (!process.argv.includes("--check")) writeFileSync(TARGET, types);
else if (readFileSync(TARGET, "utf8") !== types) {
  console.error(`${TARGET} is out of date: run \`make types\`.`);
  process.exitCode = 1;
}
