import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DENSITY, LIFETIME } from "../../api/options";
import type { Fix, Obstacle, Overview } from "../../api/views";
import { focusList } from "../../focus";
import { plural } from "../../format";
import { pickFiles } from "../../io/files";
import { showAsBuilt } from "../../state/ladder";
import { awaitedLink } from "../../state/opening";
import { setOptions } from "../../state/options";
import { assume } from "../../state/selection";
import { notice, overview, problem, stopWaiting, waiting } from "../../state/session";
import { view } from "../../state/view";
import { FaultText, withCode } from "../common/FaultText";
import { IconButton } from "../common/Icon";

function NothingCold({ why, suggested }: NonNullable<Overview["nothingCold"]>) {
  return (
    <div class="banner" role="status">
      <p>{withCode(why)}</p>
      {suggested && (
        <button type="button" class="primary" onClick={() => setOptions(suggested)}>
          Use thresholds that suit this profile
          {LIFETIME in suggested &&
            DENSITY in suggested &&
            `: lifetime ≥ ${suggested[LIFETIME]} s, density < ${suggested[DENSITY]}`}
        </button>
      )}
    </div>
  );
}

/** What the user should know about the inputs. Once dismissed, it stays in the menu of the files. */
function Notes({ text }: { text: string }) {
  const dismissed = useSignal("");
  if (text === "" || text === dismissed.value) return null;
  const dismiss = () => {
    dismissed.value = text;
  };
  return (
    <div class="banner calm" role="note">
      <p>{withCode(text)}</p>
      <button type="button" onClick={() => pickFiles({ add: true })}>
        Add files…
      </button>
      <IconButton icon="close" label="Dismiss the notes" onClick={dismiss} />
    </div>
  );
}

function AwaitedLink() {
  if (!awaitedLink.value) return null;
  const { files, more = 0 } = awaitedLink.value;
  const open = overview.value?.inputs.map(({ name }) => name) ?? [];
  const missing = files.filter((name) => !open.includes(name));
  const begun = missing.length < files.length;
  const unnamed = Math.min(more, files.length + more - (begun ? open.length : 0) - missing.length);
  if (unnamed > 0) missing.push(plural(unnamed, "more file"));
  const dismiss = () => {
    awaitedLink.value = undefined;
  };
  return (
    <div class="banner" role="status">
      <p>
        {missing.length === 0 && begun ? (
          <b>
            The link was made for another version of these files, so its selection and options are not used.
          </b>
        ) : (
          <>
            <b>This link needs {new Intl.ListFormat("en").format(missing) || "its files"}.</b> A link holds a
            view and its options, but not the files themselves.
          </>
        )}
      </p>
      <button type="button" class="primary" onClick={() => pickFiles({ add: begun && missing.length > 0 })}>
        Open the link’s files…
      </button>
      <IconButton icon="close" label="Forget the link" onClick={dismiss} />
    </div>
  );
}

function Notice() {
  if (!notice.value) return null;
  const { text, action, during } = notice.value;
  if (during && during !== view.value) return null;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <div class="banner" role="status">
      <p>{text}</p>
      {action && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

function Assumed({ obstacles, fixes }: { obstacles: Obstacle[]; fixes: Fix[] }) {
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // A remedy is ticked in a list that stays, and keeps the focus.
    if (obstacles.length > 0 && navigator.userActivation.hasBeenActive) back.current?.focus();
  }, [obstacles.length]);
  const leave = () => {
    // A rung of the ladder may have chosen a plan with its remedies.
    if (fixes.length > 0) showAsBuilt();
    else assume([]);
    focusList();
  };
  return (
    <div class="banner" role="status">
      <p>
        {fixes.length > 0 && (
          <>
            <b>What if the build had {fixes.length > 1 ? "these remedies" : "this remedy"}:</b>{" "}
            {fixes.map(({ title }) => title.charAt(0).toLowerCase() + title.slice(1)).join("; ")}.{" "}
          </>
        )}
        {obstacles.length > 0 && <b>What if {obstacles.length > 1 ? "these were" : "this were"} resolved:</b>}{" "}
        {obstacles.map(({ title, name }) => `${title.toLowerCase()} in ${name}`).join("; ")}
      </p>
      <button ref={back} type="button" onClick={leave}>
        Back to the real result
      </button>
    </div>
  );
}

export function Banners() {
  const { nothingCold, assumed = [], fixed = [], notes = [] } = overview.value ?? {};
  const dismiss = () => {
    problem.value = undefined;
  };
  return (
    <>
      {problem.value && (
        <div class="banner harm" role="alert">
          <p>
            <FaultText fault={problem.value} />
          </p>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {waiting.value && (
        <div class="banner" role="status">
          <p>
            <FaultText fault={waiting.value.need} />
          </p>
          <button type="button" class="primary" onClick={() => pickFiles({ add: true })}>
            Add the missing file…
          </button>
          <button type="button" onClick={stopWaiting}>
            Close these files
          </button>
        </div>
      )}
      <AwaitedLink />
      <Notice />
      <Notes text={notes.join(" ")} />
      {nothingCold && <NothingCold {...nothingCold} />}
      {assumed.length + fixed.length > 0 && <Assumed obstacles={assumed} fixes={fixed} />}
    </>
  );
}
