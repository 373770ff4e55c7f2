import { BEST_PLAN } from "../../api/options";
import { PLAN_NAMES } from "../../api/tables";
import type { Overview, Totals } from "../../api/views";
import { amount, dotted, plural } from "../../format";
import { effectiveOptions } from "../../state/options";
import { plans, showPlan } from "../../state/plans";
import { tallyOf } from "../../totals";
import { Choice } from "../common/Choice";
import { FaultText } from "../common/FaultText";

function figures(totals: Totals | undefined): string | undefined {
  return (
    totals && dotted(`${amount(tallyOf(totals, "hinted"))} hinted`, plural(totals.functionClones, "clone"))
  );
}

/** Sets LLVM's plan beside the best one, and switches the whole page between them. */
export function Plans({ overview: { totals, origin } }: { overview: Overview }) {
  if (totals.coldContexts === 0 || origin === "binary") return null;
  const { value, error } = plans.value;
  return (
    <section class="plans" aria-label="Plans" aria-busy={!value && !error}>
      <Choice
        label="Plan"
        look="segments"
        alternatives={[
          { value: "llvm", label: PLAN_NAMES.llvm, badge: figures(value?.llvm) },
          { value: "best", label: PLAN_NAMES.best, badge: figures(value?.best) },
        ]}
        chosen={effectiveOptions.value[BEST_PLAN] ? "best" : "llvm"}
        onChoose={showPlan}
      />
      <p class="muted" title={value?.verdict}>
        {error ? <FaultText fault={error} /> : value?.verdict}
      </p>
    </section>
  );
}
