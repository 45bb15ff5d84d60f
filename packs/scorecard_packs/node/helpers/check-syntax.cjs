// `node --check` for many files in one process. Prints [how many files were judged, their errors].
const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const NEEDS_A_BUNDLER = /Unexpected token '<'|^\s*@\w.*\n\s*\^/m;

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function packageType(folder) {
  const manifest = path.join(folder, "package.json");
  if (fs.existsSync(manifest)) return /"type"\s*:\s*"module"/.test(fs.readFileSync(manifest, "utf8")) ? "module" : "";
  return folder === path.dirname(folder) ? "" : packageType(path.dirname(folder));
}

// A .js file outside a module package may be either kind: Node detects it, and so do bundlers.
function kinds(file, code) {
  if (file.endsWith(".cjs")) return ["commonjs"];
  if (file.endsWith(".mjs") || packageType(path.dirname(path.resolve(file)))) return ["module"];
  return /^\s*(import[\s{*]|export\b)/m.test(code) ? ["module", "commonjs"] : ["commonjs", "module"];
}

function parses(code, kind) {
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  return attempt(() => (kind === "module" ? new vm.SourceTextModule(code) : vm.compileFunction(code, parameters)));
}

// Flow, and whatever else the project's own Babel plugins accept.
function transpiles(filename, code) {
  const babelAccepts = () => {
    const babel = require(require.resolve("@babel/core", { paths: ["."] }));
    return babel.loadPartialConfig({ filename }).hasFilesystemConfig() && babel.parseSync(code, { filename });
  };
  return /@(no)?flow\b/.test(code) || attempt(babelAccepts);
}

// Only Node's own check says where the error in a module is.
function explain(file, code, kind) {
  const { stderr } = spawnSync(process.execPath, ["--check", `--input-type=${kind}`], { input: code, encoding: "utf8" });
  if (NEEDS_A_BUNDLER.test(stderr)) return "excused";
  const [, line] = /\]:(\d+)$/m.exec(stderr) || [];
  const [message] = /^\w*Error: .*/m.exec(stderr) || ["SyntaxError"];
  return { file, line: Number(line) || null, message };
}

function check(file) {
  const code = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const candidates = kinds(file, code);
  if (candidates.some((kind) => parses(code, kind))) return "valid";
  return transpiles(file, code) ? "excused" : explain(file, code, candidates[0]);
}

const judged = process.argv.slice(2).map(check).filter((verdict) => verdict !== "excused");
console.log(JSON.stringify([judged.length, judged.filter((verdict) => verdict !== "valid")]));
