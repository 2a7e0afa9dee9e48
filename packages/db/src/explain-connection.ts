import { InputError } from "@crosscheck/core/input-error";

/** By Node's code for the fault. Unlike `psql`, `pg` checks the certificate under `sslmode=require` too. */
const advice: [code: RegExp, words: string][] = [
  [
    /SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)|CERT_UNTRUSTED/,
    "Its certificate is from an authority that this machine does not trust. Add sslrootcert=/path/to/ca.pem to the URL, with that authority's certificate.",
  ],
  [/CERT_ALTNAME/, "Its certificate is for another host. Use the name that the certificate gives."],
  [
    /CERT_(?:HAS_EXPIRED|NOT_YET_VALID)/,
    "Its certificate is not valid today. Renew it, or check this machine's clock.",
  ],
];

/** Why the PostgreSQL in DATABASE_URL could not be reached, and what to do. */
export function explainConnection({ message, code = "", syscall }: NodeJS.ErrnoException): InputError {
  const next =
    syscall === "open"
      ? "Check the files in its sslrootcert, sslcert and sslkey."
      : (advice.find(([codes]) => codes.test(code))?.[1] ??
        "Check that it is running, or unset DATABASE_URL to use the embedded database.");
  return new InputError(`Cannot connect to the PostgreSQL in DATABASE_URL (${message || code}). ${next}`);
}
