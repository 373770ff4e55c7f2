package main

import (
	"strings"

	"github.com/klauspost/compress/zstd"
)

// pack compresses data and makes it text that is safe in a script element.
// With gzip or with base64 the page would be over 4 MB.
// web/src/workers/packed.ts undoes it.
func pack(data []byte) (string, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(16<<20))
	if err != nil {
		return "", err
	}
	return sevenBitText(encoder.EncodeAll(data, nil)), nil
}

// sevenBitText puts seven bits of data in each character, highest first. The
// three that an HTML parser would change or act on get their eighth bit set.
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
