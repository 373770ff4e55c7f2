package indexed

import "math/bits"

// wordSet is some positions in the words. It numbers them, in little enough room to stay in the cache.
// Against a number for each word, that saves 3 to 7% of a summary of cppcheck.
type wordSet []struct {
	bits uint32
	// before counts the members in earlier items.
	before int32
}

const setBits = 32

func (s wordSet) add(at int32) { s[at/setBits].bits |= 1 << (at % setBits) }

func (s wordSet) has(at int32) bool {
	return at >= 0 && int(at/setBits) < len(s) && s[at/setBits].bits>>(at%setBits)&1 != 0
}

// number must follow the last add.
func (s wordSet) number() {
	for i := 1; i < len(s); i++ {
		s[i].before = s[i-1].before + int32(bits.OnesCount32(s[i-1].bits))
	}
}

// lastUpTo returns the number of the last member that is not after a position.
func (s wordSet) lastUpTo(at int32) int32 {
	item := s[uint32(at)/setBits]
	return item.before + int32(bits.OnesCount32(item.bits<<(setBits-1-uint32(at)%setBits))) - 1
}
