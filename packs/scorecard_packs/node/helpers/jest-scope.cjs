// A Jest reporter that records what the project leaves out of coverage, and lifts its include list.
const fs = require("fs");
const path = require("path");

module.exports = class {
  constructor(globalConfig) {
    // With the list empty, Jest measures every file that a test loads, and transforms no others.
    const listed = (globalConfig.collectCoverageFrom || []).splice(0);
    this.globs = listed.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  }

  onRunComplete(contexts) {
    [...contexts].forEach(({ config }, index) => {
      const scope = { root: config.rootDir, globs: this.globs, patterns: config.coveragePathIgnorePatterns };
      fs.writeFileSync(path.join(__dirname, "..", `scope-${process.pid}-${index}.json`), JSON.stringify(scope));
    });
  }
};
