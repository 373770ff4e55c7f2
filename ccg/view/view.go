// Package view holds what the engine is asked and what it answers, as the JSON
// that the command prints and the page reads. The page's TypeScript types are
// generated from these, with their comments.
package view

// Version is the version of the JSON that summary and explain print.
const Version = 1

// FirstRows is the start of a list, or all of it if top is 0.
func FirstRows[Row any](rows []Row, top int) []Row {
	if top > 0 && top < len(rows) {
		return rows[:top]
	}
	return rows
}
