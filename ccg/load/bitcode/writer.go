package bitcode

// writer writes LLVM's bitstream container.
type writer struct {
	data []byte
	bits int
}

func (w *writer) fixed(value uint64, width int) {
	for width > 0 {
		used := w.bits % 8
		if used == 0 {
			w.data = append(w.data, 0)
		}
		n := min(width, 8-used)
		w.data[w.bits/8] |= byte(value&(1<<n-1)) << used
		value, width, w.bits = value>>n, width-n, w.bits+n
	}
}

func (w *writer) variable(value uint64, width int) {
	for more := uint64(1) << (width - 1); value >= more; value >>= width - 1 {
		w.fixed(value&(more-1)|more, width)
	}
	w.fixed(value, width)
}

func (w *writer) align() { w.fixed(0, -w.bits&31) }

// copyBits appends a range of bits from padded data.
func (w *writer) copyBits(data []byte, from, to uint64) {
	for ; from < to; from += 32 {
		w.fixed(peekAt(data, from), int(min(32, to-from)))
	}
}

// values writes what follows a record's code, and reports whether its abbreviation can hold that.
func (w *writer) values(a *abbreviation, values []uint64) bool {
	if a.last != array || len(values) < len(a.scalars) {
		return false
	}
	fits := true
	for i, f := range a.scalars {
		fits = w.scalar(f, values[i]) && fits
	}
	w.variable(uint64(len(values)-len(a.scalars)), 6)
	for _, value := range values[len(a.scalars):] {
		fits = w.scalar(a.item, value) && fits
	}
	return fits
}

func (w *writer) scalar(f field, value uint64) (fits bool) {
	switch f.encoding {
	case variable:
		w.variable(value, int(f.value))
		return true
	case fixed:
		w.fixed(value, int(f.value))
		return value>>f.value == 0
	default:
		return f == field{literal, value}
	}
}
