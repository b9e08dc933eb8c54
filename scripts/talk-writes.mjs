// Finds where talk (a press or a typed message) changes stored data other than through an operation.
import { posix } from "node:path";

/** These hold a conversation: they let a person in, deliver the replies and keep its memory. */
const HOSTS = /^assistant\/conversation\/(?:memory|\w+[-/]chat)\.ts$/;
/** Turning a card's page, and counting what understanding a message cost. */
const NOT_OPERATIONS = ["replaceNotices", "meteredModel", "meteredTranscriber"];
const WRITES = /\bdb\s*\.(?:insert|update|delete)\(/;
const IS_OPERATION = /^export const \w+ = (?:operation|presentedOperation)\(/;
const DECLARATION = /^(?:export )?(?:async )?(?:function\*?|const|let|class) (\w+)/;
const NAMED = /^(?:import|export) \{([^}]*)\} from "(\.[^"]*)\.js";/gm;
const NOT_CODE = /\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*|"(?:[^"\\\n]|\\.)*"/gm;

/** Each name that a module takes from another, as `[local name, "file#name"]`. */
function importsOf(file, code) {
  return [...code.matchAll(NAMED)].flatMap(([, names, path]) =>
    names.split(",").map((written) => {
      const [name, local = name] = written.trim().split(" as ");
      return [local, `${posix.join(posix.dirname(file), path)}.ts#${name}`];
    }),
  );
}

/** Every "file#name" that writes, or that uses one that does. An operation ends the chain. */
function writersIn(sources) {
  const usedBy = new Map();
  const use = (used, user) => usedBy.set(used, [...(usedBy.get(used) ?? []), user]);
  const writers = new Set();
  for (const [file, code] of sources) {
    for (const [local, origin] of importsOf(file, code)) use(origin, `${file}#${local}`);
    // The formatter starts only top-level statements at the margin.
    for (const statement of code.replace(NOT_CODE, "").split(/\n(?=[a-z])/)) {
      const name = DECLARATION.exec(statement)?.[1];
      if (!name || IS_OPERATION.test(statement)) continue;
      if (WRITES.test(statement)) writers.add(`${file}#${name}`);
      for (const word of new Set(statement.match(/(?<!\w|[^.]\.)\w+\b(?!\??:)/g)))
        use(`${file}#${word}`, `${file}#${name}`);
    }
  }
  for (const writer of writers) for (const user of usedBy.get(writer) ?? []) writers.add(user);
  return writers;
}

function isTalk(file, code) {
  return file.startsWith("assistant/") && (/\/talk[/.]/.test(file) || /\/(?:turn|press-handler)\.js"/.test(code));
}

/** `sources` maps each module under `src` to its code. */
export function* writesInTalk(sources) {
  const talk = [...sources].filter(([file, code]) => isTalk(file, code));
  const writers = writersIn([...sources].filter(([file, code]) => !isTalk(file, code)));
  for (const [file, code] of talk) {
    if (HOSTS.test(file)) continue;
    const used = importsOf(file, code).filter(
      ([name, origin]) => writers.has(origin) && !NOT_OPERATIONS.includes(name),
    );
    for (const name of [...used.map(([local]) => local), ...(WRITES.test(code) ? ["SQL"] : [])])
      yield `${file} changes stored data with ${name}. Declare an operation, and call it with turn.carryOut.`;
  }
}
