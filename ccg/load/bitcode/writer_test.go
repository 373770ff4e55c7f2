package bitcode

import "encoding/binary"

// This file makes bitcode that no installed LLVM would write.

const testIDWidth = 3

func (w *writer) block(id uint64, outerIDWidth int, body func()) {
	w.fixed(idEnterBlock, outerIDWidth)
	w.variable(id, 8)
	w.variable(testIDWidth, 4)
	w.align()
	w.fixed(0, 32)
	start := len(w.data)
	body()
	w.fixed(idEndBlock, testIDWidth)
	w.align()
	binary.LittleEndian.PutUint32(w.data[start-4:], uint32(len(w.data)-start)/4)
}

// record writes a code and its values.
func (w *writer) record(codeAndValues ...uint64) {
	w.fixed(idPlainRecord, testIDWidth)
	w.variable(codeAndValues[0], 6)
	w.variable(uint64(len(codeAndValues)-1), 6)
	for _, value := range codeAndValues[1:] {
		w.variable(value, 6)
	}
}

// summaryFile is a module with nothing but a summary block.
func summaryFile(body func(*writer)) []byte {
	w := &writer{data: []byte(string(magic)), bits: 32}
	w.block(blockModule, 2, func() {
		w.block(blockSummary, testIDWidth, func() { body(w) })
	})
	return w.data
}

// withRecords is a summary of two symbols, 0xa and 0xb, and two stack ids, 7 and 8.
func withRecords(version uint64, records ...[]uint64) []byte {
	return summaryFile(func(w *writer) {
		w.record(recordVersion, version)
		w.record(recordValueGUID, 0, 0, 0xa)
		w.record(recordValueGUID, 1, 0, 0xb)
		w.record(recordStackIDs, 0, 7, 0, 8)
		for _, r := range records {
			w.record(r...)
		}
	})
}
