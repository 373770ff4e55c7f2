import { allowSavingSources, sources, sourcesToSave } from "../../state/sources";

/** The one way in which a line of source gets into a saved file. */
export function SaveSources() {
  if (sources.value.length === 0) return null;
  return (
    <label
      class="save-sources"
      title="Include the source lines that the page shows in a saved report or demo"
    >
      <input
        type="checkbox"
        checked={sourcesToSave.value.length > 0}
        onChange={({ currentTarget }) => allowSavingSources(currentTarget.checked)}
      />
      with source
    </label>
  );
}
