import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Answer, Fault, Params, RequestName } from "../api/requests";
import { faultOf } from "../workers/queue";
import { ask, result, source, viewFitsResult } from "./session";

/** The latest answer. It stays while a newer one is pending, so that nothing flickers. */
export interface Remote<Value, Asked = unknown> {
  value?: Value;
  /** The parameters that the value answers. */
  asked?: Asked;
  error?: Fault;
  pending?: boolean;
}

export type Query<Name extends RequestName> = ReadonlySignal<Remote<Answer<Name>, Params<Name>>>;

/**
 * Keeps an answer up to date with its parameters and with its basis, which is usually the analysis.
 * Undefined parameters ask nothing.
 */
export function query<Name extends RequestName>(
  name: Name,
  params: () => Params<Name> | undefined,
  basis: ReadonlySignal<unknown> = result,
): Query<Name> {
  const state = signal<Remote<Answer<Name>, Params<Name>>>({});
  // Text compares by value, so equal parameters don't ask again.
  const text = computed(() => (basis.value ? JSON.stringify(params()) : undefined));
  let answeredFor = source.peek();
  effect(() => {
    if (!basis.value || text.value === undefined) {
      state.value = {};
      return;
    }
    const asked: Params<Name> = JSON.parse(text.value);
    let current = true;
    const last = answeredFor === source.value ? state.peek() : {};
    answeredFor = source.value;
    state.value = { value: last.value, asked: last.asked, pending: true };
    if (!viewFitsResult.value) return;
    untracked(() => ask(state, name, asked)).then(
      (value) => {
        if (current) state.value = { value, asked };
      },
      (error) => {
        if (current) state.value = { error: faultOf(error) };
      },
    );
    return () => {
      current = false;
    };
  });
  return state;
}
