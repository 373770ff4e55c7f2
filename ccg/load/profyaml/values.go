package profyaml

import (
	"strconv"

	"ccgview/ccg/profile"
)

// function reads a GUID in hex or decimal, or a name.
func (r *reader) function(parent int) uint64 {
	text := r.scalar(parent)
	if len(text) > 0 && (text[0] < '0' || text[0] > '9') {
		return r.guid(text)
	}
	guid, err := strconv.ParseUint(string(text), 0, 64)
	if err != nil {
		r.fail("Write a linkage name, or a GUID such as 0xdb956436e78dd5fa.", "%.40q is neither a name nor a GUID", text)
	}
	return guid
}

func (r *reader) guid(name []byte) uint64 {
	guid, known := r.guids[string(name)]
	if !known {
		text := string(name)
		guid = profile.GUID(text)
		r.guids[text] = guid
		r.symbols.Add(profile.Symbol{Name: text})
	}
	return guid
}

func (r *reader) integer(parent int, most uint64) uint64 {
	text := r.scalar(parent)
	n, err := strconv.ParseUint(string(text), 0, 64) // LLVM, too, takes the prefixes of other bases
	if err != nil || n > most {
		r.fail("Write a whole number without separators or a unit.", "%.40q is not a number from 0 to %d", text, most)
	}
	return n
}

func (r *reader) flag(parent int) bool {
	text := r.scalar(parent)
	switch string(text) {
	case "1", "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return true
	case "0", "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
	default:
		r.fail("Write true or false.", "%.40q is neither true nor false", text)
	}
	return false
}
