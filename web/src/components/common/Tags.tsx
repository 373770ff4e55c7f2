import type { Hint, Kind, Outcome } from "../../api/views";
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

const HINTS: Record<Hint, { words: string; kind: Kind }> = {
  ambiguous: { words: "ambiguous hint (222)", kind: "none" },
  cold: { words: "cold hint", kind: "cold" },
  notcold: { words: "not-cold hint", kind: "notcold" },
  hot: { words: "hot hint", kind: "notcold" },
  none: { words: "no hint", kind: "none" },
  mixed: { words: "either hint", kind: "mixed" },
  unknown: { words: "unknown hint", kind: "mixed" },
};

export function HintTag({ hint }: { hint: Hint }) {
  return <KindTag kind={HINTS[hint].kind}>{HINTS[hint].words}</KindTag>;
}

const OUTCOMES: Record<Outcome, { words: string; icon: IconName; tone: string }> = {
  hinted: { words: "cold, hinted", icon: "cold", tone: "cold" },
  "caller-dependent": { words: "cold, at risk", icon: "mixed", tone: "mixed" },
  missed: { words: "cold, missed", icon: "close", tone: "harm" },
  unknown: { words: "unknown", icon: "none", tone: "mixed" },
  unhinted: { words: "not cold", icon: "notcold", tone: "notcold" },
  "maybe-wrongly-hinted": { words: "maybe wrongly hinted", icon: "warning", tone: "harm" },
  "wrongly-hinted": { words: "wrongly hinted", icon: "warning", tone: "harm" },
};

export function OutcomeTag({ outcome }: { outcome: Outcome }) {
  const { words, icon, tone } = OUTCOMES[outcome];
  return (
    <span class={`tag ${tone}`}>
      <Icon name={icon} />
      {words}
    </span>
  );
}
