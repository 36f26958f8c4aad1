// The parts of the API's replies that the console reads. infra/openapi.yaml has all of them.
import type { GeoJsonObject } from "geojson";

export interface List<T> {
  items: T[];
  next_cursor: string | null;
}

export interface Fault {
  pointer: string;
  message: string;
}

export interface Me {
  id: string;
  name: string | null;
  privacy: "anonymous" | "open" | "closed";
  telegram_nick: string | null;
  locale: "en" | "ru";
  quiet_hours: { from: string; to: string } | null;
}

export interface Region {
  id: string;
  name: string;
  bbox?: [west: number, south: number, east: number, north: number];
  boundary?: GeoJsonObject | null;
}

export const states = ["draft", "candidate", "onboarding", "ready", "live", "paused", "archived"] as const;
export type State = (typeof states)[number];

export const blockNames = [
  "address", "contacts", "legal", "contract", "schedule", "zones", "menu", "assortment", "brand", "photos", "documents",
] as const;
export type BlockName = (typeof blockNames)[number];

export type Status = "missing" | "pending" | "invalid" | "waiting" | "failed" | "ready";

export interface PlaceSummary {
  id: string;
  source: string;
  external_id: string;
  kind: "restaurant" | "shop";
  name: string;
  state: State;
  region: string | null;
  processing: boolean;
  blocked_by: BlockName[];
  lights: Partial<Record<BlockName, Status>>;
}

export interface Block {
  status: Status;
  required: boolean;
  waiting_for: string[];
  problems: Fault[];
  warnings: Fault[];
  input?: unknown;
  value: unknown;
  value_url?: string;
}

export interface Place extends PlaceSummary {
  currency: string | null;
  time_zone: string | null;
  problems: Fault[];
  warnings: Fault[];
  blocks: Record<BlockName, Block>;
  timeline: { at: string; event: string; actor: string; block: BlockName | null }[];
}

export interface Funnel {
  places: number;
  states: Record<State, number>;
  blocked_by: { block: BlockName; places: number }[];
  launched: number;
  median_seconds_to_live: number | null;
}

export interface Import {
  id: string;
  kind: string;
  dry_run?: boolean;
  state: "waiting" | "running" | "done" | "failed" | "cancelled";
  total: number | null;
  rows: number;
  accepted: number;
  unchanged: number;
  rejected: number;
  problems: { row: number; message: string }[];
  report_url: string | null;
  created_at: string;
}

export interface Rebuilds {
  running: boolean;
  queued: string[];
  new_input: string[];
  published: { week: string; version: number; couriers: number; built_at: string }[];
}
