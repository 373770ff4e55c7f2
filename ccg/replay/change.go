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
	if r.Measured != nil && r.Measured.Model != earlier.Measured.Model {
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
	whole, out, in := reflect.ValueOf(&t).Elem(), reflect.ValueOf(before), reflect.ValueOf(after)
	for i := range whole.NumField() {
		if field := whole.Field(i); field.CanInt() {
			field.SetInt(field.Int() - out.Field(i).Int() + in.Field(i).Int())
		} else {
			field.SetUint(field.Uint() - out.Field(i).Uint() + in.Field(i).Uint())
		}
	}
	return t
}
