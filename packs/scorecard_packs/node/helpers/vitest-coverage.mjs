// A Vitest coverage provider that needs no package. It writes what NODE_V8_COVERAGE would, source maps included.
import { mkdirSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import { join } from "node:path";

const out = process.env.SC_OUT;
const folder = join(out, "v8");
const WRAPPER = /^'use strict';async ?\([^)]*\) ?=> ?\{\{/;
const INLINE_MAP = /.*\/\/# sourceMappingURL=data:application\/json[^,]*;base64,([\w+/=]+)/s;

// Vitest may evaluate this module anew for each test file in one worker.
const state = (globalThis[Symbol.for("scorecard.coverage")] ??= {});

// A session in the same thread answers at once.
function post(method, parameters) {
  let answer;
  state.session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

function startCoverage() {
  if (state.session) return;
  process.env.NODE_V8_COVERAGE = folder; // for the processes that tests start
  state.session = new Session();
  state.session.connect();
  post("Profiler.enable");
  post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
}

function addSourceMap(script, cache) {
  const source = post("Debugger.getScriptSource", { scriptId: script.scriptId })?.scriptSource ?? "";
  const [wrapper] = WRAPPER.exec(source) ?? [""];
  const inline = INLINE_MAP.exec(source);
  if (!inline) return;
  const { sources, mappings } = JSON.parse(Buffer.from(inline[1], "base64").toString());
  const lineLengths = source.slice(wrapper.length).split("\n").map((line) => line.length);
  script.startOffset = wrapper.length;
  cache[script.url] = { lineLengths, data: { sources, mappings } };
}

function takeCoverage() {
  const scripts = post("Profiler.takePreciseCoverage").result;
  const result = scripts.filter(({ url }) => /^(file:)?\//.test(url) && !url.includes("/node_modules/"));
  const cache = {};
  post("Debugger.enable");
  result.forEach((script) => addSourceMap(script, cache));
  post("Debugger.disable");
  return JSON.stringify({ result, "source-map-cache": cache });
}

function getProvider() {
  let options;
  let reports = 0;
  return {
    name: "scorecard",
    initialize({ config, projects }) {
      // A project that inlines its packages loads this file through Vite, which must be allowed to read it.
      projects.forEach((project) => (project.vite ?? project.server).config.server.fs.allow.push(out));
      options = config.coverage;
      mkdirSync(folder, { recursive: true });
      const scope = { root: config.root, globs: options.exclude };
      writeFileSync(join(out, `scope-${process.pid}.json`), JSON.stringify(scope));
    },
    resolveOptions: () => options,
    onAfterSuiteRun({ coverage }) {
      if (coverage) writeFileSync(join(folder, `vitest-${process.pid}-${reports++}.json`), coverage);
    },
    clean() {},
    generateCoverage() {},
    reportCoverage() {},
  };
}

export default { getProvider, startCoverage, takeCoverage };
