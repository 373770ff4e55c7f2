// Package report holds the views of an analysis, and writes them as text, in
// LLVM's line formats and as a static HTML report.
package report
