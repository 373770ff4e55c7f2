import { useRef } from "preact/hooks";
import { ACCESS_BUDGET, DENSITY, LIFETIME, LIVE, PREFER_CODE } from "../../api/options";
import type { Setting } from "../../api/requests";
import type { Overview } from "../../api/views";
import { useFocusWhileOpen } from "../../focus";
import { resetOptions, resets } from "../../state/options";
import { curve, scatter } from "../../state/scatter";
import { hasProfile, settings } from "../../state/session";
import { go } from "../../state/view";
import { Answered } from "../common/Answered";
import { Facts } from "../common/Facts";
import { IconButton } from "../common/Icon";
import { Control } from "./Control";
import { Curve } from "./Curve";
import { Plot } from "./Plot";

function Controls({ of }: { of: Setting[] }) {
  return (
    <div key={resets.value}>
      {of.map((setting) => (
        <Control key={setting.name} setting={setting} />
      ))}
    </div>
  );
}

export function Thresholds({ overview }: { overview: Overview }) {
  const { hasBoth, clangFlags, live } = overview;
  const panel = useRef<HTMLElement>(null);
  useFocusWhileOpen(panel);

  const relevant = settings.value.filter(({ name, profileOnly }) =>
    name === PREFER_CODE ? hasBoth : name !== LIVE && (hasProfile.value || !profileOnly),
  );
  const isMain = ({ name }: Setting) => [LIFETIME, DENSITY, ACCESS_BUDGET, PREFER_CODE].includes(name);
  const title = hasProfile.value ? "Thresholds" : "Options";
  return (
    <section ref={panel} class="drawer" aria-label={title} tabIndex={-1}>
      <div class="panel-head">
        <h2>{title}</h2>
        <button
          type="button"
          class="quiet"
          title="Return all options to their defaults"
          onClick={resetOptions}
        >
          Reset
        </button>
        <IconButton icon="close" label="Close" onClick={() => go({ thresholds: false })} />
      </div>
      <div class="panel-body">
        {hasProfile.value ? (
          <Answered remote={scatter.value}>
            {(value) => <Plot scatter={value} overview={overview} />}
          </Answered>
        ) : (
          <p class="muted">
            The compiler has already decided what is cold here. To try other thresholds, open the profile.
          </p>
        )}
        {live && <Answered remote={curve.value}>{(value) => <Curve curve={value} live={live} />}</Answered>}
        <Controls of={relevant.filter(isMain)} />
        <h3>Clang flags for these settings</h3>
        <Facts
          fields={[
            { label: "Compile", value: clangFlags.compile },
            { label: "Link", value: clangFlags.link },
          ]}
        />
        <h3>Other options</h3>
        <Controls of={relevant.filter((setting) => !isMain(setting))} />
      </div>
    </section>
  );
}
