// Enough colour to read by, in any language: comments, strings, and the words that branch.

const HASH_COMMENTS = /(\.(py[iw]?|rb|rake|sh|bash|bats)|(^|\/)[^./]*)$/i;
const STRINGS = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|(?<![&<])'(?:\\.|[^'\\\n])*'|`[^`]*`/;
const BRANCHES =
  /\b(?:if|elif|elsif|else|unless|guard|for|foreach|while|until|loop|switch|match|case|when|try|catch|except|rescue|and|or|return|raise|throw)\b|&&|\|\||\?\?/;

function tokenPattern(file) {
  const comments = HASH_COMMENTS.test(file) ? /(?<!\S)#.*/ : /(?<![:\\])\/\/.*|\/\*[^]*?\*\//;
  return new RegExp(`(${comments.source})|(${STRINGS.source})|(${BRANCHES.source})`);
}

/** For each line, its nodes. Splitting on three groups gives plain text, then one part for each group. */
function highlighted(lines, file) {
  const kinds = ["", "comment", "string", "branch"];
  const result = [[]];
  for (const [at, part] of lines.join("\n").split(tokenPattern(file)).entries()) {
    if (part) addToken(result, part, kinds[at % kinds.length]);
  }
  return result;
}

function addToken(lines, text, kind) {
  for (const [at, piece] of text.split("\n").entries()) {
    if (at) lines.push([]);
    lines.at(-1).push(kind ? html("span", { class: kind }, piece) : piece);
  }
}
