import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import type { Environment } from "./environment";
import { createSecretFile, readSecretFile } from "./secret-file";

/** Encrypts what the database must hold and nobody may read there. The secret is never in the database. */
export interface Vault {
  /** `purpose` says what the text is for. It opens for that purpose only. */
  seal(text: string, purpose: string): Promise<string>;
  /** Null when it was sealed with another secret or for another purpose, or has been altered. */
  open(sealed: string, purpose: string): Promise<string | null>;
}

const [ivBytes, authTagLength] = [12, 16];
const version = "v1.";

const keyOf = (secret: string): Buffer => Buffer.from(hkdfSync("sha256", secret, "", "crosscheck vault", 32));

export function createVault({ secret, dataDir }: Pick<Environment, "secret" | "dataDir">): Vault {
  return {
    async seal(text, purpose) {
      const key = keyOf(secret ?? (await readSecretFile(dataDir)) ?? (await createSecretFile(dataDir)));
      const iv = randomBytes(ivBytes);
      const cipher = createCipheriv("aes-256-gcm", key, iv).setAAD(Buffer.from(purpose));
      const parts = [iv, cipher.update(text), cipher.final(), cipher.getAuthTag()];
      return version + Buffer.concat(parts).toString("base64url");
    },
    async open(sealed, purpose) {
      const opened = secret === undefined ? null : decrypt(sealed, purpose, secret);
      if (opened !== null) return opened;
      // What was sealed before CROSSCHECK_SECRET was set stays readable.
      const earlier = await readSecretFile(dataDir).catch(() => null);
      return earlier === null ? null : decrypt(sealed, purpose, earlier);
    },
  };
}

function decrypt(sealed: string, purpose: string, secret: string): string | null {
  const bytes = Buffer.from(sealed.slice(version.length), "base64url");
  try {
    const decipher = createDecipheriv("aes-256-gcm", keyOf(secret), bytes.subarray(0, ivBytes), {
      authTagLength,
    })
      .setAAD(Buffer.from(purpose))
      .setAuthTag(bytes.subarray(-authTagLength));
    return Buffer.concat([
      decipher.update(bytes.subarray(ivBytes, -authTagLength)),
      decipher.final(),
    ]).toString();
  } catch {
    return null;
  }
}
