// Small parts that every view uses.
import type { ComponentChildren } from "preact";
import type { Task } from "./hooks";
import type { Status } from "./replies";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (n: number) => n.toLocaleString("en");
export const moment = (at: string) => new Date(at).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export function Panel(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="panel" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

export function Failure({ error }: { error?: Error }) {
  return error ? <p class="notice bad" role="alert">{error.message}</p> : null;
}

/** Pending stands where data has yet to come, or has failed to. */
export function Pending({ error }: { error?: Error }) {
  return error ? <Failure error={error} /> : <p class="empty">Loading…</p>;
}

export function Badge({ state }: { state: string }) {
  return <span class={`badge ${state}`}>{capital(state)}</span>;
}

const lights: Record<Status, [sign: string, words: string]> = {
  missing: ["", "Not filled in"],
  pending: ["↻", "Checking"],
  invalid: ["✕", "Needs fixing"],
  waiting: ["…", "Waiting"],
  failed: ["!", "Try again"],
  ready: ["✓", "Ready"],
};

/** Light is a block's status as a colour, a sign and words. With a label, the words are for screen readers. */
export function Light({ status, label }: { status: Status; label?: string }) {
  const [sign, words] = lights[status];
  return (
    <span class={`light ${status}`} title={label && words}>
      <i aria-hidden="true">{sign}</i>
      {label}
      <span class={label && "unseen"}> {words}</span>
    </span>
  );
}

/** Tabs link to the views under a path, whose first is at the path itself. */
export function Tabs(props: { label: string; under: string; current: string; tabs: [step: string, name: string][] }) {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.tabs.map(([step, name]) => (
        <a href={`${props.under}/${step}`} aria-current={step === props.current ? "page" : undefined}>{name}</a>
      ))}
    </nav>
  );
}

/** Action is a button that runs a task. It stays focusable while that runs. */
export function Action(props: { task: Task; work(): Promise<unknown>; primary?: boolean; off?: boolean; children: ComponentChildren }) {
  const off = props.off || props.task.busy;
  return (
    <button type="button" class={props.primary ? "primary" : ""} aria-disabled={off} onClick={() => off || props.task.run(props.work)}>
      {props.children}
    </button>
  );
}

/** FileButton runs a task on a file as soon as it is chosen, and takes no other until that ends. */
export function FileButton({ label, accept, task, work }: { label: string; accept: string; task: Task; work(file: File): Promise<unknown> }) {
  function chosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    if (file) void task.run(() => work(file));
    input.value = ""; // so that the same file, once mended, can be chosen again
  }
  return (
    <label class="button" aria-disabled={task.busy}>
      {label}
      <input class="unseen" type="file" accept={accept} onClick={(event) => task.busy && event.preventDefault()} onChange={chosen} />
    </label>
  );
}

/** Table scrolls sideways where it does not fit. */
export function Table({ heads, children }: { heads: string[]; children: ComponentChildren }) {
  return (
    <div class="scroll">
      <table>
        <thead><tr>{heads.map((head) => <th scope="col">{head}</th>)}</tr></thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
