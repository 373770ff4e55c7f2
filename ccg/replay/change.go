package replay

import "reflect"

// Change is how the cold contexts fare differently in one replay than in another.
type Change struct {
	// Gained and Lost have won and lost a sure hint.
	Gained, Lost Tally
	// Reachable were sure to miss their hint, and now get it from some of their unknown callers.
	Reachable Tally
}

// Count adds one context.
func (c *Change) Count(before, now *Fate) {
	switch {
	case now.Outcome() == Hinted && before.Outcome() != Hinted:
		c.Gained.Add(now.Tally)
	case now.Outcome() != Hinted && before.Outcome() == Hinted:
		c.Lost.Add(before.Tally)
	case now.Outcome() == CallerDependent && before.Outcome() == Missed:
		c.Reachable.Add(now.Tally)
	}
}

// Since compares with an earlier replay of the same contexts.
func (r *Replay) Since(earlier *Replay) (change Change) {
	count, before := len(r.Fates)-len(r.repeated), func(i int) int { return i }
	// Other code has them in another order.
	if !r.Contexts.IsTrimmed() && r.Measured.Model != earlier.Measured.Model {
		old := earlier.Measured.Model
		positions := make([]int, old.Identities())
		for i := range old.Len() {
			positions[old.Identity(i)] = i
		}
		before = func(i int) int { return positions[r.Measured.Model.Identity(i)] }
	}
	for i := range count {
		change.Count(&earlier.Fates[before(i)], &r.Fates[i])
	}
	return change
}

// Replacing returns the totals with those of one part exchanged.
func (t Totals) Replacing(before, after Totals) Totals {
	replace(reflect.ValueOf(&t).Elem(), reflect.ValueOf(before), reflect.ValueOf(after))
	return t
}

// replace works on a count, or on each in a struct of them.
func replace(whole, out, in reflect.Value) {
	switch {
	case whole.CanInt():
		whole.SetInt(whole.Int() - out.Int() + in.Int())
	case whole.CanUint():
		whole.SetUint(whole.Uint() - out.Uint() + in.Uint())
	default:
		for i := range whole.NumField() {
			replace(whole.Field(i), out.Field(i), in.Field(i))
		}
	}
}
