// Calls to the API, and to the console's own server.
import type { Fault } from "./replies";

export type Role = "courier" | "partner" | "operator";

/** Person is a local identity. */
export interface Person {
  name: string;
  scope: string;
  sub: string;
  unit: string;
}

interface Config {
  tile_url: string;
  tile_attribution: string;
  people: Person[];
  /** The host of a deployed API, and the scopes of the user's token for it. */
  api?: string;
  scopes?: string[];
}

/** Refusal is a reply that is not a success. */
export class Refusal extends Error {
  constructor(message: string, readonly status: number, readonly faults: Fault[] = []) {
    super(message);
  }
}

/** request sends no token. A body is JSON, unless it is a file. */
export async function request<T>(method: string, path: string, body?: unknown, headers: HeadersInit = {}): Promise<T> {
  const response = await fetch(path, { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) }).catch(() => {
    throw new Error("Tiffin does not answer. Is it still running?");
  });
  const reply = await response.json().catch(() => ({}));
  if (response.status === 401) throw new Refusal("The API refuses the token. Start the console again with a fresh TIFFIN_TOKEN.", 401);
  if (!response.ok) throw new Refusal(reply.detail ?? reply.message ?? response.statusText, response.status, reply.problems);
  return reply;
}

export const config = await request<Config>("GET", "/_console/config");

/** local is true under `tiffin dev`, where the console can be anybody. */
export const local = !config.api;

/** Api calls as one person. Without one, the console's server adds the user's own token. */
export class Api {
  constructor(readonly person?: Person) {}

  get staff(): boolean {
    return (this.person?.scope.split(" ") ?? config.scopes ?? []).some((scope) => /^(operator|service)/.test(scope));
  }

  get<T>(path: string): Promise<T> {
    return this.send("GET", path);
  }

  async send<T>(method: string, path: string, body?: unknown): Promise<T> {
    return request(method, path, body, await this.authorization());
  }

  /** upload makes an upload or an import with these options, and returns its ID once it has the file. */
  async upload(ticket: "uploads" | "imports", file: File, options: object = {}): Promise<string> {
    const query = new URLSearchParams({ request: JSON.stringify(options) });
    return (await this.send<{ id: string }>("POST", `/_console/files/${ticket}?${query}`, file)).id;
  }

  // A token for each call outlives both its expiry and a restart of the stack.
  private async authorization(): Promise<HeadersInit> {
    if (!this.person) return {};
    const { sub, scope, unit } = this.person;
    const { token } = await request<{ token: string }>("POST", "/_local/token", { sub, scope, business_unit: unit });
    return { Authorization: `Bearer ${token}` };
  }
}

/** company stands for the company's backends, which name couriers and report their events. */
export const company = new Api(local ? { name: "", scope: "service", sub: "console", unit: "" } : undefined);

/** hurry has the local stack do now what its schedules would do within a minute. */
export async function hurry(): Promise<void> {
  if (local) await request("POST", "/_local/settle").catch(() => {}); // the schedules still will
}
