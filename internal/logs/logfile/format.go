// Package logfile is the container of ability logs: checksummed, compressed chunks, written off the tick to a bounded
// folder or to a watcher, and read back as a stream. It knows nothing of what chunks hold. docs/log-format.md has the bytes.
package logfile

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"
)

const (
	// Version is the format that this package writes, and the newest that it reads.
	Version = 1
	// Ext ends the name of every log in a Folder.
	Ext = ".gaslog"
	// MaxBody bounds a chunk's body before compression.
	MaxBody = 64 << 20

	// The magic's high bit and line ends show up a transfer in text mode, as PNG's do.
	magic        = "\x89GASLOG\r\n\x1a"
	preambleSize = len(magic) + 2 + 4
	headerSize   = 25
)

// Kind says what a chunk is. Readers skip kinds that they do not know.
type Kind uint8

const (
	kindHead Kind = iota + 1
	Key           // ticks that begin with a keyframe
	Ticks         // ticks that continue the chunk before
	Gap           // ticks that were lost; a Key or the end follows
	kindEnd
)

// header precedes each body.
type header struct {
	kind         Kind
	first, last  uint32
	stored, size uint32 // of the body, compressed and not
	sum          uint32 // of the stored body
}

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(b []byte) uint32 { return crc32.Checksum(b, castagnoli) }

// headerSum mixes in the header's place, so that a chunk that was removed, repeated or moved is noticed.
func headerSum(b []byte, offset int64) uint32 { return checksum(b[:headerSize-4]) ^ uint32(offset) }

func (h header) put(b []byte, offset int64) {
	b[0] = byte(h.kind)
	for i, v := range [...]uint32{h.first, h.last, h.stored, h.size, h.sum} {
		le.PutUint32(b[1+4*i:], v)
	}
	le.PutUint32(b[headerSize-4:], headerSum(b, offset))
}

func parseHeader(b []byte, offset int64) (h header, ok bool) {
	h = header{Kind(b[0]), le.Uint32(b[1:]), le.Uint32(b[5:]), le.Uint32(b[9:]), le.Uint32(b[13:]), le.Uint32(b[17:])}
	return h, le.Uint32(b[headerSize-4:]) == headerSum(b, offset)
}

// packer builds the bytes of one write. All the rooms of a Folder share one, since a compressor is large.
type packer struct {
	zstd *zstd.Encoder
	out  []byte
	base int64 // where out will lie in the log
}

func newPacker() *packer {
	// It fails only on bad options.
	z, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true), zstd.WithSingleSegment(true),
		zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true))
	return &packer{zstd: z}
}

// begin starts a write at offset. The first of a log opens with the preamble and the head.
func (p *packer) begin(offset int64, head []byte) {
	p.out, p.base = p.out[:0], offset
	if offset == 0 {
		p.out = appendPreamble(p.out, Version)
		p.chunk(kindHead, 0, 0, head)
	}
}

func appendPreamble(b []byte, version uint16) []byte {
	start := len(b)
	b = le.AppendUint16(append(b, magic...), version)
	return le.AppendUint32(b, checksum(b[start:]))
}

func (p *packer) chunk(kind Kind, first, last uint32, body []byte) {
	start := len(p.out)
	p.out = append(p.out, make([]byte, headerSize)...)
	if len(body) > 0 {
		p.out = p.zstd.EncodeAll(body, p.out)
	}
	stored := p.out[start+headerSize:]
	header{kind, first, last, uint32(len(stored)), uint32(len(body)), checksum(stored)}.put(p.out[start:], p.base+int64(start))
}
