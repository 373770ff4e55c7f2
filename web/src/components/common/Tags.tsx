import { HINTS } from "../../api/tables";
import type { Hint, Kind, Outcome } from "../../api/views";
import { partWith } from "../../totals";
import { Icon, type IconName } from "./Icon";

const KIND_WORDS: Record<Kind, string> = {
  none: "no hint",
  notcold: "not cold",
  cold: "cold",
  mixed: "mixed",
};

/** A kind or a hint as a shape, a word and a colour. */
export function KindTag({ kind, children }: { kind: Kind; children?: string }) {
  return (
    <span class={`tag ${kind}`}>
      <Icon name={kind} />
      {children ?? KIND_WORDS[kind]}
    </span>
  );
}

const HINT_LOOKS: Record<Hint, Kind> = {
  ambiguous: "none",
  cold: "cold",
  notcold: "notcold",
  hot: "notcold",
  none: "none",
  mixed: "mixed",
  unknown: "mixed",
};

export function HintTag({ hint }: { hint: Hint }) {
  return <KindTag kind={HINT_LOOKS[hint]}>{HINTS[hint].words}</KindTag>;
}

const OUTCOME_LOOKS: Record<Outcome, { icon: IconName; tone: string }> = {
  hinted: { icon: "cold", tone: "cold" },
  "caller-dependent": { icon: "mixed", tone: "mixed" },
  missed: { icon: "close", tone: "harm" },
  unknown: { icon: "none", tone: "mixed" },
  unhinted: { icon: "notcold", tone: "notcold" },
  "maybe-wrongly-hinted": { icon: "warning", tone: "harm" },
  "wrongly-hinted": { icon: "warning", tone: "harm" },
};

export function OutcomeTag({ outcome }: { outcome: Outcome }) {
  const { icon, tone } = OUTCOME_LOOKS[outcome];
  const { words, harmful } = partWith(outcome);
  const isCold = !harmful && outcome !== "unhinted" && outcome !== "unknown";
  return (
    <span class={`tag ${tone}`}>
      <Icon name={icon} />
      {isCold ? `cold, ${words}` : words}
    </span>
  );
}
