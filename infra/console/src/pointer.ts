// JSON pointers, which name both a form's fields and the API's faults.

type Branch = Record<string, unknown>;

const steps = (pointer: string) => pointer.split("/").slice(1);

export function read(document: unknown, pointer: string): unknown {
  return steps(pointer).reduce((node, step) => (node as Branch | undefined)?.[step], document);
}

/** write returns a copy of the document with a new value, and keeps all that it does not name. */
export function write(document: unknown, pointer: string, value: unknown): unknown {
  const [step] = steps(pointer);
  if (step === undefined) return value;
  const child = write(read(document, `/${step}`), pointer.slice(step.length + 1), value);
  return Array.isArray(document) ? document.with(Number(step), child) : { ...(document as Branch), [step]: child };
}

export const within = (pointer: string, outer: string) => `${pointer}/`.startsWith(`${outer}/`);
