// State that comes from the network or the address bar.
import { useEffect, useRef, useState } from "preact/hooks";

export interface Loaded<T> {
  data?: T;
  error?: Error;
  reload(): Promise<void>;
}

/**
 * useLoad loads when a key changes, and again after as many milliseconds as `every` gives.
 * Of loads that overlap, only the latest counts.
 */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[], every?: (data: T) => number | false): Loaded<T> {
  const [state, setState] = useState<{ data?: T; error?: Error }>({});
  const run = useRef({ turn: 0, timer: 0, load, every, ended: false }).current;
  Object.assign(run, { load, every });

  async function reload() {
    if (run.ended) return;
    const turn = ++run.turn;
    clearTimeout(run.timer);
    let wait: number | false | undefined;
    try {
      const data = await run.load();
      if (turn !== run.turn) return;
      setState({ data });
      wait = run.every?.(data);
    } catch (error) {
      if (turn !== run.turn) return;
      setState(({ data }) => ({ data, error: error as Error }));
      wait = run.every && 5000;
    }
    if (wait) run.timer = window.setTimeout(reload, wait);
  }

  useEffect(() => {
    run.ended = false;
    void reload();
    return () => {
      run.ended = true;
      run.turn++;
      clearTimeout(run.timer);
    };
  }, keys);
  return { ...state, reload };
}

export interface Task {
  busy: boolean;
  error?: Error;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** useTask runs what the user asked for, and keeps its failure to show. */
export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  async function run(work: () => Promise<unknown>) {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
  }
  return { ...state, run };
}

/** useRoute returns the steps of the address: #/operator/places is ["operator", "places"]. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash.split("/").slice(1);
}

/** useStored is state that outlives a reload of its tab. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial);
  function store(next: T) {
    sessionStorage.setItem(key, JSON.stringify(next));
    setValue(next);
  }
  return [value, store];
}
