import { recall, remember } from "../shell/storage";

/** What a visitor shows at the host's door. It is stored, so that it outlives a reload or a sleeping phone. */
export interface Pass {
  name: string;
  code: string;
  /** The secret that the seat belongs to. */
  token: string;
  /** Whether the host has given the token the seat. */
  seated: boolean;
  /** Whether to come in again without a click. */
  active: boolean;
}

const keyOf = (code: string) => `pass.${code.replace(/[^0-9a-z]/gi, "").toUpperCase()}`;

const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The pass held for a code, or a new one. */
export function passFor(code: string): Pass {
  const { name = "" } = recall<Pass>("visitor");
  return { name, token: newToken(), seated: false, active: false, ...recall<Pass>(keyOf(code)), code };
}

export function keep(pass: Pass): Pass {
  remember(keyOf(pass.code), pass);
  remember("visitor", { name: pass.name });
  return pass;
}
