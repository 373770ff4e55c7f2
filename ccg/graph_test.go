package ccg

import "testing"

func TestAnEdgeKeepsItsIDsAsTheyGrowAndShrink(t *testing.T) {
	const count = 10 * wordSize
	g := &Graph{numbering: newNumbering(make([]Context, count), nil)}
	e := EdgeID(g.edges.add(Edge{}))
	check := func(lowest ID, size int) {
		t.Helper()
		edge := g.Edge(e)
		if edge.lowest() != lowest || edge.size() != size || edge.IDs().Len() != size || !edge.IDs().Intersects(IDSet{wordOf(lowest)}) {
			t.Fatalf("want %d ids from %d on, got %v", size, lowest, edge.IDs())
		}
	}
	for lo := count - 20; lo >= 0; lo -= 20 {
		g.addIDs(g.Edge(e), g.batchOf(IDRange(ID(lo), ID(lo+20))))
		check(ID(lo), count-lo)
	}
	for lo := 20; lo < count; lo += 20 {
		g.takeIDs(g.Edge(e), IDRange(0, ID(lo)), &batch{})
		check(ID(lo), count-lo)
	}
}
