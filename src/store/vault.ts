import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Json } from "../common/json.js";
import { readJson, writeJson } from "../common/long-numbers.js";
import { redact } from "../common/redact.js";
import { sizeOf } from "../common/size.js";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** A long list is copied several times on its way to the database, so it is made small first. */
const COMPRESS_ABOVE = 16_384;
const COMPRESSED = "z:";

export interface Vault {
  /** Identifies the key without revealing it. */
  fingerprint: string;
  /** A key for use elsewhere, in hex, which reveals nothing of any other. */
  keyFor(purpose: string): string;
  seal(value: unknown): string;
  open<Value>(sealed: string): Value;
}

/** A value as history shows it, with the true one encrypted beside it wherever the two differ. */
export interface Guarded {
  shown: Json;
  sealed?: string;
  /** The size of the true value, which compression hides. Values that 0.1.0 stored have none. */
  size?: number | undefined;
  /** Stands for a large `sealed` in a stored row. See large-values.ts. */
  apart?: string;
}

export function deriveKey(secretKey: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secretKey, "errand", purpose, 32));
}

export function fingerprintOf(secretKey: string): string {
  return deriveKey(secretKey, "fingerprint").toString("hex");
}

export function createVault(secretKey: string): Vault {
  const key = deriveKey(secretKey, "data at rest");
  return {
    fingerprint: fingerprintOf(secretKey),
    keyFor: (purpose) => deriveKey(secretKey, `for ${purpose}`).toString("hex"),
    seal(value: unknown): string {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      const text = writeJson(value);
      const large = text.length > COMPRESS_ABOVE;
      const body = [cipher.update(large ? deflateRawSync(text, { level: 1 }) : Buffer.from(text)), cipher.final()];
      return (large ? COMPRESSED : "") + Buffer.concat([nonce, ...body, cipher.getAuthTag()]).toString("base64");
    },
    open<Value>(sealed: string): Value {
      const large = sealed.startsWith(COMPRESSED);
      const bytes = Buffer.from(large ? sealed.slice(COMPRESSED.length) : sealed, "base64");
      const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const body = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
      return readJson((large ? inflateRawSync(body) : body).toString("utf8"));
    },
  };
}

export function guard(vault: Vault, value: Json): Guarded {
  const shown = redact(value);
  return shown === value ? { shown } : { shown, sealed: vault.seal(value), size: sizeOf(value) };
}

export function unguard(vault: Vault, guarded: Guarded | null): Json {
  if (guarded?.apart) throw new Error("A large value was read without being fetched.");
  return guarded?.sealed ? vault.open<Json>(guarded.sealed) : (guarded?.shown ?? null);
}

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}
