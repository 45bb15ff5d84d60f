// `tsc --noEmit` for projects that refer to each other. Like an editor, it reads their sources, not their build output.
const path = require("path");
const ts = require(require.resolve("typescript", { paths: ["."] }));

const format = { getCurrentDirectory: process.cwd, getCanonicalFileName: (name) => name, getNewLine: () => "\n" };

function report(diagnostics) {
  const errors = diagnostics.filter((diagnostic) => diagnostic.category === ts.DiagnosticCategory.Error);
  process.stdout.write(ts.formatDiagnostics(errors, format));
  if (errors.length) process.exitCode = 1;
}

function check(config) {
  const reader = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => report([diagnostic]) };
  const parsed = ts.getParsedCommandLineOfConfigFile(path.resolve(config), {}, reader);
  if (!parsed) return;
  const program = ts.createProgram({
    rootNames: parsed.fileNames,
    options: parsed.options,
    projectReferences: parsed.projectReferences,
    configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(parsed),
    host: Object.assign(ts.createCompilerHost(parsed.options), { useSourceOfProjectReferenceRedirect: () => true }),
  });
  report(ts.getPreEmitDiagnostics(program));
}

process.argv.slice(2).forEach(check);
