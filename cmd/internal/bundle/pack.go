package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// packZstd is for the engine, which is much larger in gzip.
func packZstd(data []byte) (string, error) {
	compress := exec.Command("node", "web/scripts/zstd.mjs")
	compress.Stdin, compress.Stderr = bytes.NewReader(data), os.Stderr
	packed, err := compress.Output()
	if err != nil {
		return "", fmt.Errorf("compressing the engine: %w", err)
	}
	return sevenBitText(packed), nil
}

// packGzip is for what the main thread unpacks: browsers do that without blocking it.
func packGzip(data []byte) (string, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(data)
	err = errors.Join(err, writer.Close())
	return sevenBitText(packed.Bytes()), err
}

// sevenBitText makes data safe in a script element, at half the cost of base64.
// Each character has seven bits, highest first. The three that an HTML parser
// would change or act on get their eighth bit set.
// web/src/workers/packed.ts undoes it.
func sevenBitText(data []byte) string {
	var text strings.Builder
	write := func(bits uint) {
		char := rune(bits & 0x7f)
		if char == 0 || char == '\r' || char == '<' {
			char |= 0x80
		}
		text.WriteRune(char)
	}
	var held, count uint
	for _, b := range data {
		held = held<<8 | uint(b)
		for count += 8; count >= 7; count -= 7 {
			write(held >> (count - 7))
		}
	}
	if count > 0 {
		write(held << (7 - count))
	}
	return text.String()
}
