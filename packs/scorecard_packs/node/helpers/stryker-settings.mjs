// The project's own Stryker settings, under those that sc needs. Stryker has no flags for some of them.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const json = (file) => JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
const names = ["stryker.conf", "stryker.config", ".stryker.conf", ".stryker.config"];
const file = names.flatMap((name) => ["json", "js", "mjs", "cjs"].map((end) => `${name}.${end}`)).find(existsSync);
const own = !file ? {} : file.endsWith(".json") ? json(file) : (await import(pathToFileURL(resolve(file)))).default;
const wanted = json(process.env.SC_STRYKER_SETTINGS);
const excluded = (own.mutate ?? []).filter((pattern) => pattern.startsWith("!"));

export default { ...own, ...wanted, mutate: [...wanted.mutate, ...excluded] };
