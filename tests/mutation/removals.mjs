// Rewrites the source so that each of its guard firings, barriers and sweeps can be switched off
// by its number in MORPHIC_REMOVE. One build then serves for all of them.

/**
 * What is removed. `call` matches the function's name with what it is called on. A removed call
 * gives `gives`, and does only `instead`, in which $1, $2 and $3 are its arguments.
 * @type {{kind: string, call: RegExp, gives?: string, instead?: string}[]}
 */
const RULES = [
  { kind: "guard", call: /(^|\.)(Fire|FireIndices|FireKey|FireKeySet|ReleaseGuards)$|graph_?\.Release$/ },
  // An owned map's fresh id, and the closing of its view, guard what is cached under the old one.
  { kind: "guard", call: /^(Renew|CloseView)$/ },
  { kind: "barrier", call: /(^|\.)(WriteBarrier|Promote|MarkAgainIfCollecting|QueueIfSweeping)$/ },
  { kind: "barrier", call: /^Remember(Map|Items?)?$|lifetime(_|\(\))\.Mark$/ },
  { kind: "barrier", call: /heap(\(\))?\.Write$/, instead: "*($2) = $3" },
  { kind: "barrier", call: /\.SetMap$/, instead: "($1).map_field() = $2" },
  { kind: "sweep", call: /(^|\.|->)(DropDead|SweepTable|SweepWatches|InvalidateIfDead|OnKeyReleased)$/, gives: "true" },
  { kind: "sweep", call: /\.(Sweep|PrepareSweep|FreeUnkept|Forget|DropDyingFromQueue)$|>PrepareSweep$/, gives: "true" },
  { kind: "sweep", call: /(^|\.)IsDoomed$/, gives: "false" },
];

export const SWITCH = `
#ifdef __cplusplus
#ifndef MORPHIC_SWITCH_
#define MORPHIC_SWITCH_
#include <cstdlib>
inline bool morphic_is_removed(int number) {
  static const char* const removed = std::getenv("MORPHIC_REMOVE");
  static const int removed_number = removed != nullptr ? std::atoi(removed) : -1;
  return number == removed_number;
}
auto morphic_unless_removed(int number, bool gives, auto instead, auto call) {
  if (!morphic_is_removed(number)) return call();
  instead();
  return decltype(call())(gives);
}
#endif
#endif
`;

/**
 * The arguments of the call whose parenthesis opens at `open`, and where it ends.
 * @param {string} text
 * @param {number} open
 */
function argumentsAt(text, open) {
  const parts = [""];
  let at = open + 1;
  for (let depth = 0; depth > 0 || text[at] !== ")"; at++) {
    depth += Number("({[".includes(text[at])) - Number(")}]".includes(text[at]));
    if (depth === 0 && text[at] === ",") parts.push("");
    else parts[parts.length - 1] += text[at];
  }
  return { parts, end: at + 1 };
}

/**
 * Returns the file's new text, and appends a description of each removal to `removals`.
 * @param {string} path
 * @param {string} text
 * @param {{path: string, description: string}[]} removals
 */
export function addSwitches(path, text, removals) {
  const code = text.replace(/\/\/.*/g, (comment) => " ".repeat(comment.length));
  /** @type {[number, string][]} */
  const insertions = [];
  for (const match of code.matchAll(/(?<![\w.>:]|\b(?:void|bool|size_t) )(?=((?:\w+(?:\(\))?(?:\.|->))*\w+)\()/g)) {
    const name = match[1];
    const rule = RULES.find(({ call }) => call.test(name));
    if (rule === undefined) continue;
    const { parts, end } = argumentsAt(code, match.index + name.length);
    const instead = (rule.instead ?? "").replace(/\$(\d)/g, (_, number) => parts[number - 1]);
    const prefix = `morphic_unless_removed(${removals.length}, ${rule.gives ?? true}, [&] { ${instead}; }, [&] { return `;
    insertions.push([match.index, prefix], [end, "; })"]);
    const line = code.slice(0, match.index).split("\n").length;
    removals.push({ path, description: `${path}:${line} ${rule.kind} ${name}` });
  }
  insertions.sort(([a], [b]) => b - a);
  return insertions.reduce((result, [at, piece]) => result.slice(0, at) + piece + result.slice(at), text);
}
