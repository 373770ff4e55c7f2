package ccg

import "slices"

// usedCopies says which copies of a function hold a member of the family in hand. Nothing it does takes longer
// because the function has many copies. It stands for LLVM's FuncCloneToCurNodeCloneMap.
type usedCopies struct {
	// All copies below free are held, and so are those that are marked.
	free  int32
	holds []bool
	taken []int32
}

func (u *usedCopies) clear() {
	for _, copyNumber := range u.taken {
		u.holds[copyNumber] = false
	}
	u.free, u.taken = 0, u.taken[:0]
}

func (u *usedCopies) isHeld(copyNumber int32) bool {
	return copyNumber < u.free || (int(copyNumber) < len(u.holds) && u.holds[copyNumber])
}

func (u *usedCopies) take(copyNumber int32) {
	u.taken = append(u.taken, copyNumber)
	u.holds = covering(u.holds, copyNumber)
	u.holds[copyNumber] = true
}

func (u *usedCopies) firstFree() int32 {
	for u.isHeld(u.free) {
		u.free++
	}
	return u.free
}

// takeFirst takes a number of the lowest free copies.
func (u *usedCopies) takeFirst(count int32) {
	start := u.free
	u.free += count
	slices.Sort(u.taken)
	for _, copyNumber := range u.taken {
		if start <= copyNumber && copyNumber < u.free {
			u.free++
		}
	}
}
