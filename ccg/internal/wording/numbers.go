// Package wording is the one way to write sizes, counts, shares, places and outcomes.
// The page has it in web/src/wording.ts, and both are tested on testdata/cases.json.
package wording

import (
	"fmt"
	"math"
	"strconv"
)

// Bytes writes a size in decimal units, with at most three digits.
func Bytes(bytes uint64) string {
	if bytes < 1000 {
		return fmt.Sprint(bytes, " B")
	}
	size, unit := float64(bytes)/1000, 0
	for ; size >= 999.5; unit++ {
		size /= 1000
	}
	// Halves round up, as in the page; Sprintf alone would round them to even.
	if size < 99.95 {
		return fmt.Sprintf("%.1f %cB", math.Round(10*size)/10, "kMGTPE"[unit])
	}
	return fmt.Sprintf("%.0f %cB", math.Round(size), "kMGTPE"[unit])
}

// Number writes a count with commas between thousands.
func Number[N int | int64 | uint64](n N) string {
	text := strconv.FormatUint(uint64(n), 10)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Count writes a number and a noun that takes an s in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent never rounds a part to none or to all.
func Percent(part, whole uint64) string {
	switch share := 100 * float64(part) / float64(whole); {
	case part == 0:
		return "0%"
	case part < whole && share > 99:
		return ">99%"
	case share < 1:
		return "<1%"
	default:
		return fmt.Sprint(math.Round(share), "%")
	}
}

// SmallPercent writes a percent whose fractions matter, such as a share of the accesses.
func SmallPercent(percent float64) string {
	switch {
	case percent > 0 && percent < 0.01:
		return "<0.01%"
	case percent < 0.095:
		return fmt.Sprint(math.Round(100*percent)/100, "%")
	case percent < 9.95:
		return fmt.Sprint(math.Round(10*percent)/10, "%")
	}
	return fmt.Sprint(math.Round(percent), "%")
}

// PartOf is for the heading of a list that may have been cut.
func PartOf(shown, total int) string {
	if shown == total {
		return Number(total)
	}
	return Number(shown) + " of " + Number(total)
}
