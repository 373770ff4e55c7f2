import legend from "../../../../ccg/report/html/legend.html";

/** The same legend as in a report. */
export function Legend() {
  return <div dangerouslySetInnerHTML={{ __html: legend }} />;
}
