/** The pieces that readers of values are built from. */

import type { Json } from "../../common/json.js";
import type { ValueReader } from "../patterns.js";
import type { TokenKind } from "../tokens.js";

export type Reader = ValueReader<Json>;

export function ofKind(...kinds: TokenKind[]): Reader {
  return (tokens, at) => {
    const token = tokens[at];
    return token && kinds.includes(token.kind) ? [{ value: token.value, end: at + 1 }] : [];
  };
}

export function mapped(read: Reader, change: (value: Json) => Json): Reader {
  return (tokens, at) => read(tokens, at).map(({ value, end }) => ({ value: change(value), end }));
}

export function either(...readers: Reader[]): Reader {
  return (tokens, at) => readers.flatMap((read) => read(tokens, at));
}
