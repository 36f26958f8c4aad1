// A form edits a JSON document. Its fields are named by pointer, as the API's faults are,
// so each fault shows beside its field.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "./api";
import { type Task, useTask } from "./hooks";
import { read, within, write } from "./pointer";
import type { Fault } from "./replies";
import { Failure } from "./ui";

interface Finding extends Fault {
  warning?: boolean;
}

/** Draft reads the document as it is now, even in work that began before the last edit. */
interface Draft {
  get(at: string): unknown;
  list<T>(at: string): T[];
  set(at: string, value: unknown): void;
  /** save sends a document in place of the one being edited. */
  save(document: unknown): Promise<void>;
  findings: Finding[];
  task: Task;
}

const DraftContext = createContext<Draft | null>(null);
export const useDraft = () => useContext(DraftContext)!;

interface FormProps<T> {
  /** What the form shows until it is edited, and again once it is saved. */
  value: T;
  problems?: Fault[];
  warnings?: Fault[];
  /** The label of the button that sends it. If empty, there is none. */
  submit: string;
  /** More buttons, beside that one. */
  extra?: ComponentChildren;
  onSubmit(document: T): Promise<unknown>;
  /** Whether edits stay after they are sent. */
  keep?: boolean;
  children: ComponentChildren;
}

export function Form<T>(props: FormProps<T>) {
  const [edit, setEdit] = useState<{ document: unknown; touched: string[] }>();
  const [parts, setParts] = useState("");
  const element = useRef<HTMLFormElement>(null);
  const task = useTask();
  const latest = useRef<{ edit?: typeof edit; document?: unknown }>({}).current;
  Object.assign(latest, { edit, document: edit ? edit.document : props.value });

  const refused = task.error instanceof Refusal ? task.error.faults : [];
  // What was found in a part that has since been edited may be wrong, or point at another row.
  const stored = [...(props.problems ?? []), ...(props.warnings ?? []).map((fault) => ({ ...fault, warning: true }))];
  const findings = [...refused, ...stored.filter((fault) => !edit?.touched.some((at) => within(fault.pointer, at)))];

  const draft: Draft = {
    findings,
    task,
    get: (at) => read(latest.document, at),
    list: (at) => [read(latest.document, at)].filter(Array.isArray).flat(),
    set: (at, value) =>
      setEdit((old) => ({ document: write(old ? old.document : latest.document, at, value), touched: [...new Set(old?.touched).add(at)] })),
    async save(sent) {
      const saved = latest.edit;
      await props.onSubmit(sent as T);
      if (!props.keep) setEdit((now) => (now === saved ? undefined : now)); // unless the user has typed on
    },
  };

  // Fields and rows show their own findings. The form shows the rest, so that none is lost.
  useLayoutEffect(() => {
    setParts([...element.current!.querySelectorAll("[data-at]")].map((part) => part.getAttribute("data-at")).join(" "));
  });

  function submit(event: Event) {
    event.preventDefault();
    if (!task.busy) void task.run(() => draft.save(latest.document));
  }

  const placed = new Set(parts.split(" ").filter(Boolean));
  return (
    <form ref={element} onSubmit={submit}>
      <DraftContext.Provider value={draft}>
        {props.children}
        {findings.filter((finding) => !placed.has(finding.pointer)).map((finding) => <Notice finding={finding} />)}
        {refused.length === 0 && <Failure error={task.error} />}
        <div class="row">
          {props.submit && <button class="primary" aria-disabled={task.busy}>{props.submit}</button>}
          {props.extra}
          {edit && !props.keep && <button type="button" class="quiet" onClick={() => setEdit(undefined)}>Discard</button>}
        </div>
      </DraftContext.Provider>
    </form>
  );
}

export function Notice({ finding }: { finding: Finding }) {
  return (
    <p class={finding.warning ? "notice warn" : "notice bad"} role={finding.warning ? "status" : "alert"}>
      {finding.message} {finding.pointer && <code>{finding.pointer}</code>}
    </p>
  );
}

interface FieldProps {
  at: string;
  label: string;
  hint?: string;
  /** The field's share of its row. */
  size?: "narrow";
  required?: boolean;
  options?: [value: string, name: string][];
  /** Whether the value is a list, typed with commas. */
  list?: boolean;
}

/** Field is a line of text or, with options, a choice. Left empty, it is left out of the document. */
export function Field({ at, label, hint, size, required, options, list }: FieldProps) {
  const draft = useDraft();
  const id = useId();
  const findings = draft.findings.filter((finding) => finding.pointer === at);
  function edited({ currentTarget: { value } }: { currentTarget: { value: string } }) {
    draft.set(at, value === "" ? undefined : list ? value.split(",") : value);
  }
  const control = {
    id,
    name: at,
    value: String(draft.get(at) ?? ""),
    required,
    "aria-invalid": findings.some((finding) => !finding.warning),
    "aria-describedby": `${id}-notes`,
  };
  return (
    <div class={`field ${size ?? ""}`} data-at={at}>
      <label for={id}>{label}</label>
      {options ? (
        <select {...control} onChange={edited}>{options.map(([value, name]) => <option value={value}>{name}</option>)}</select>
      ) : (
        <input {...control} onInput={edited} autocomplete="off" />
      )}
      <div id={`${id}-notes`} aria-live="polite">
        {findings.map((finding) => <p class={finding.warning ? "fault warn" : "fault"}>{finding.message}</p>)}
        {hint && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}

export function Check({ at, label }: { at: string; label: string }) {
  const draft = useDraft();
  return (
    <label class="check">
      <input type="checkbox" checked={draft.get(at) === true} onChange={(event) => draft.set(at, event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface RowsProps {
  at: string;
  noun: string;
  /** Makes a new row. Without it, rows come from elsewhere. */
  blank?(): unknown;
  children(at: string): ComponentChildren;
}

const rowsAtOnce = 30;

/** Rows edits a list. A long one is shown a part at a time. */
export function Rows({ at, noun, blank, children }: RowsProps) {
  const draft = useDraft();
  const [shown, setShown] = useState(rowsAtOnce);
  const rows = draft.list(at);
  function add() {
    draft.set(at, [...rows, blank?.()]);
    setShown(Math.max(shown, rows.length + 1));
  }
  return (
    <div class="rows">
      {rows.slice(0, shown).map((_, i) => (
        <div class="item" role="group" aria-label={`${noun} ${i + 1}`} data-at={`${at}/${i}`}>
          <div class="fields">
            {children(`${at}/${i}`)}
            {draft.findings.filter(({ pointer }) => pointer === `${at}/${i}`).map((finding) => <Notice finding={{ ...finding, pointer: "" }} />)}
          </div>
          <button type="button" class="quiet" aria-label={`Remove ${noun} ${i + 1}`} title={`Remove this ${noun}`} onClick={() => draft.set(at, rows.toSpliced(i, 1))}>✕</button>
        </div>
      ))}
      <div class="row">
        {rows.length > shown && <button type="button" onClick={() => setShown(shown + rowsAtOnce)}>Show more ({rows.length - shown})</button>}
        {blank && <button type="button" onClick={add}>Add {noun}</button>}
      </div>
    </div>
  );
}
