import { LIVE } from "../../api/options";
import { effectiveOptions, setOptions, unsetOption } from "../../state/options";
import { Choice } from "../common/Choice";

/** The one switch between the two kinds of bytes. */
export function Weight() {
  return (
    <Choice
      label="Bytes in lists and drawings"
      look="segments"
      alternatives={[
        {
          value: "allocated",
          label: "Allocated",
          title: "In lists and drawings, count every byte that was ever allocated",
        },
        {
          value: "live",
          label: "Live",
          title: "In lists and drawings, count the bytes that are in use, averaged over the run",
        },
      ]}
      chosen={effectiveOptions.value[LIVE] ? "live" : "allocated"}
      onChoose={(weight) => (weight === "live" ? setOptions({ [LIVE]: true }) : unsetOption(LIVE))}
    />
  );
}
