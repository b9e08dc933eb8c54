import { Transform } from "node:stream";
import type { SimpleParserOptions } from "mailparser";

type CharsetOptions = Pick<SimpleParserOptions, "Iconv" | "defaultTextCharset">;

const UNDECLARED = "x-undeclared";
let loaded: Promise<CharsetOptions> | undefined;

/** The sniffer's own stream throws where nothing can catch it, when it is given a charset that it refuses. */
function wholeText(decode: (bytes: Buffer) => string): Transform {
  const chunks: Buffer[] = [];
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      chunks.push(chunk);
      done();
    },
    flush(done) {
      try {
        this.push(decode(Buffer.concat(chunks)));
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
}

async function load(): Promise<CharsetOptions> {
  const [{ default: libmime }, { decodeBuffer }] = await Promise.all([import("libmime"), import("encoding-sniffer")]);
  const asPage = (bytes: Buffer): string => decodeBuffer(bytes, { defaultEncoding: "utf-8" });
  // The parser calls it with `new`, which gives what a function returns.
  function decoder(charset: string): Transform {
    return charset === UNDECLARED ? wholeText(asPage) : libmime.createDecodeStream(charset);
  }
  return { Iconv: decoder as unknown as CharsetOptions["Iconv"], defaultTextCharset: UNDECLARED };
}

/** A part whose headers name no charset is read as a page is: by its own `<meta>` tag, and else as UTF-8. */
export function charsetOptions(): Promise<CharsetOptions> {
  loaded ??= load();
  return loaded;
}
