import { useRef } from "preact/hooks";
import { Choice } from "../components/common/Choice";
import { IconButton } from "../components/common/Icon";
import { useFocusWhileOpen } from "../focus";
import { stepBy, stepIndex, steps } from "../state/drawings";
import { amend } from "../state/view";

/** The timeline's controls, and the sentence of the current step. */
export function Stepper() {
  const slider = useRef<HTMLInputElement>(null);
  useFocusWhileOpen(slider);
  const all = steps.value;
  const index = stepIndex.value;
  const step = all[index];
  const stages = [...new Set(all.map(({ stage }) => stage))].map((stage) => ({
    value: stage,
    label: stage,
    badge: stage === step?.stage && step.move > 0 ? `${step.move}/${step.moves}` : undefined,
  }));
  return (
    <section class="stepper" aria-label="Timeline">
      <div class="line">
        <IconButton icon="previous" label="Previous step" disabled={index === 0} onClick={() => stepBy(-1)} />
        <IconButton
          icon="next"
          label="Next step"
          disabled={index >= all.length - 1}
          onClick={() => stepBy(1)}
        />
        <Choice
          label="Stage"
          look="segments"
          alternatives={stages}
          chosen={step?.stage ?? ""}
          onChoose={(chosen) => amend({ step: all.findIndex(({ stage }) => stage === chosen) })}
        />
        <input
          ref={slider}
          type="range"
          aria-label="Step"
          max={Math.max(0, all.length - 1)}
          value={index}
          onInput={({ currentTarget }) => amend({ step: currentTarget.valueAsNumber })}
        />
        <span class="figure muted">{step && `${index + 1} of ${all.length}`}</span>
      </div>
      <p aria-live="polite">{step?.sentence}</p>
    </section>
  );
}
