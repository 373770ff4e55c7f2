import { DENSITY, LIFETIME, LIVE } from "../../api/options";
import { examples } from "../../io/builtin";
import { downloadResults, saveDemo, saveReport } from "../../io/downloads";
import { pickFiles } from "../../io/files";
import { showDialog } from "../../state/dialog";
import { toggleThresholds } from "../../state/layout";
import { openExample } from "../../state/opening";
import { effectiveOptions, unsetOption } from "../../state/options";
import { hasProfile, overview } from "../../state/session";
import { dark, toggleTheme } from "../../state/theme";
import { view } from "../../state/view";
import { Icon, IconButton } from "../common/Icon";
import { Menu, MenuItem } from "../common/Menu";
import { CompareMenu } from "../compare/Comparison";
import { SaveSources } from "../source/SaveSources";
import { Evidence } from "./Evidence";
import { Inputs } from "./Inputs";

function OpenMenu() {
  return (
    <Menu label="Open">
      <MenuItem onChoose={() => pickFiles()}>Files…</MenuItem>
      <MenuItem onChoose={() => pickFiles({ folder: true })}>A folder…</MenuItem>
      <MenuItem onChoose={() => showDialog("paste")}>Pasted IR or YAML…</MenuItem>
      <p class="menu-heading">Examples</p>
      {examples.map((example) => (
        <MenuItem key={example.id} onChoose={() => openExample(example)}>
          {example.title}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** A threshold's value, which stands out if the user has set it. */
function Threshold({ name, children }: { name: string; children: string }) {
  return name in view.value.options ? (
    <b title={`You have set ${name}`}>{children}</b>
  ) : (
    <span class="muted">{children}</span>
  );
}

function ThresholdsButton() {
  const options = effectiveOptions.value;
  return (
    <button
      type="button"
      class="quiet thresholds"
      title={
        hasProfile.value ? "The lifetime and the access density at which memory counts as cold" : undefined
      }
      aria-expanded={view.value.thresholds}
      onClick={toggleThresholds}
    >
      <Icon name="sliders" />
      {hasProfile.value ? (
        <>
          Thresholds <Threshold name={LIFETIME}>{`≥ ${options[LIFETIME]} s`}</Threshold>{" "}
          <Threshold name={DENSITY}>{`< ${options[DENSITY]}`}</Threshold>
        </>
      ) : (
        "Options"
      )}
    </button>
  );
}

/** Every option that is set and that the button of the thresholds does not show, so that none acts unseen. */
function SetOptions() {
  const onButton: string[] = hasProfile.value ? [LIFETIME, DENSITY, LIVE] : [];
  const set = Object.entries(view.value.options).filter(([name]) => !onButton.includes(name));
  if (set.length === 0) return null;
  return (
    <ul class="set-options" aria-label="Options that are set">
      {set.map(([name, value]) => (
        <li key={name}>
          <button
            type="button"
            class="pill accent"
            title="Return this option to its default"
            onClick={() => unsetOption(name)}
          >
            <span class="name">{name}</span> <b>{String(value)}</b>
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Header() {
  const shown = overview.value;
  return (
    <header class="top">
      <h1>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path class="notcold" d="M8 7l-4.5 7" />
          <path class="cold" d="M8 2v5l4.5 7" />
        </svg>
        ccgview
      </h1>
      {shown && (
        <>
          <div class="about-result">
            <Inputs overview={shown} />
            <Evidence />
          </div>
          <ThresholdsButton />
          <SetOptions />
        </>
      )}
      <div class="actions">
        {shown && (
          <>
            <OpenMenu />
            <CompareMenu />
            <button
              type="button"
              class="quiet"
              title="Download the results as JSON"
              onClick={downloadResults}
            >
              <Icon name="download" />
              JSON
            </button>
            <button
              type="button"
              title="Save a page that describes the result and the most important allocations"
              onClick={saveReport}
            >
              Save report
            </button>
            <button
              type="button"
              title="Save this interactive page as one file. It holds the function names, call stacks and measurements of the open files."
              onClick={saveDemo}
            >
              Save demo
            </button>
            <SaveSources />
          </>
        )}
        <IconButton icon="moon" label="Dark theme" pressed={dark.value} onClick={toggleTheme} />
        <IconButton icon="help" label="Help" onClick={() => showDialog("help")} />
      </div>
    </header>
  );
}
