package logfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

var (
	// ErrTorn ends a log that was never closed. All that was read before it is sound.
	ErrTorn = errors.New("the log has a torn end: its server stopped abruptly or is still writing it")
	// ErrNotLog is returned for some other kind of file.
	ErrNotLog = errors.New("not an ability log")
	// ErrNewer is returned for a format after Version.
	ErrNewer = errors.New("update gasmirror to read it")
)

// maxStored allows for what zstd adds to a body that it cannot shrink.
const maxStored = MaxBody + MaxBody>>8

// DamageError names the place where a log is not as it was written.
type DamageError struct {
	Offset int64 // of the chunk
	Reason string
	place  string
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("the log is damaged at byte %d%s: %s", e.Offset, e.place, e.Reason)
}

// Chunk is a run of ticks, from First to Last inclusive.
type Chunk struct {
	Kind        Kind // Key, Ticks or Gap
	First, Last uint32
	Offset      int64
	Body        []byte // valid until the next call to the Reader
}

// Reader reads a log's chunks in order. It never reads ahead of the chunk that it returns.
type Reader struct {
	src io.Reader
	position
	zstd       *zstd.Decoder
	head, body []byte
	stored     bytes.Buffer
	scratch    [headerSize]byte
	err        error
}

type position struct {
	offset int64
	tick   uint32 // the last of the chunks so far
	ticked bool   // whether there is one
}

// NewReader reads the start of a log. It returns ErrTorn if the log ends before its head does.
func NewReader(src io.Reader) (*Reader, error) {
	r := &Reader{src: src}
	if err := r.preamble(); err != nil {
		return nil, err
	}
	// It fails only on bad options.
	r.zstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxBody), zstd.WithDecodeAllCapLimit(true))
	h, err := r.header()
	if err != nil {
		return nil, err
	}
	if h.kind != kindHead {
		return nil, r.damage("the head is missing")
	}
	head, err := r.readBody(h)
	if err != nil {
		return nil, err
	}
	r.head = bytes.Clone(head)
	return r, nil
}

func (r *Reader) preamble() error {
	b := r.scratch[:preambleSize]
	n, err := io.ReadFull(r.src, b)
	if err != nil && !errors.Is(torn(err), ErrTorn) {
		return err
	}
	version := le.Uint16(b[len(magic):])
	known := min(n, len(magic))
	intact := string(b[:known]) == magic[:known]
	summed := err == nil && bytes.Equal(b[len(magic):], appendPreamble(nil, version)[len(magic):])
	switch {
	case !intact && !summed:
		return ErrNotLog
	case err != nil:
		return ErrTorn
	case !intact || !summed || version == 0:
		return r.damage("the magic and version do not match their checksum")
	case version > Version:
		return fmt.Errorf("the log has format version %d, and this program knows up to %d: %w", version, Version, ErrNewer)
	}
	r.offset = int64(preambleSize)
	return nil
}

// Head returns the bytes that the Writer was made with.
func (r *Reader) Head() []byte { return r.head }

// Offset is how many bytes of the log lie before the next chunk.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns the next chunk. After the last it returns io.EOF if the log was closed, and ErrTorn if not.
// Any error is final.
func (r *Reader) Next() (Chunk, error) {
	for r.err == nil {
		var c Chunk
		c, r.err = r.chunk()
		if c.Kind.hasTicks() {
			return c, nil
		}
	}
	return Chunk{}, r.err
}

// chunk reads one of any kind.
func (r *Reader) chunk() (Chunk, error) {
	offset := r.offset
	h, err := r.header()
	if err != nil {
		return Chunk{}, err
	}
	body, err := r.readBody(h)
	if err != nil {
		return Chunk{}, err
	}
	if h.kind != kindEnd {
		return Chunk{Kind: h.kind, First: h.first, Last: h.last, Offset: offset, Body: body}, nil
	}
	if _, err := io.ReadFull(r.src, r.scratch[:1]); err != nil {
		return Chunk{}, err
	}
	return Chunk{}, r.damage("bytes follow the end")
}

func (k Kind) hasTicks() bool { return k == Key || k == Ticks || k == Gap }

// header reads a header, and leaves the position at its start. It has a checksum of its own because a damaged length
// would otherwise pass for a torn end.
func (r *Reader) header() (header, error) {
	if _, err := io.ReadFull(r.src, r.scratch[:]); err != nil {
		return header{}, torn(err)
	}
	h, ok := parseHeader(r.scratch[:], r.offset)
	switch {
	case !ok:
		return h, r.damage("a chunk's header does not match its checksum")
	case h.size > MaxBody || h.stored > maxStored:
		return h, r.damage("a chunk is too large")
	case h.kind.hasTicks() && (h.first > h.last || h.first < r.tick):
		return h, r.damage("a chunk's ticks are out of order")
	}
	return h, nil
}

func (r *Reader) readBody(h header) ([]byte, error) {
	// The buffer grows with what arrives, not with what the header claims.
	r.stored.Reset()
	if _, err := io.CopyN(&r.stored, r.src, int64(h.stored)); err != nil {
		return nil, torn(err)
	}
	if checksum(r.stored.Bytes()) != h.sum {
		return nil, r.bodyDamage(h, "a chunk does not match its checksum")
	}
	// The decoder stops at the buffer's capacity. A little to spare lets it take its fast path.
	room := int(h.size) + 16
	r.body = slices.Grow(r.body[:0], room)
	body, err := r.zstd.DecodeAll(r.stored.Bytes(), r.body[:0:room])
	if err != nil || len(body) != int(h.size) {
		return nil, r.bodyDamage(h, "a chunk does not decompress to its stated size")
	}
	r.pass(h)
	return body, nil
}

func (p *position) pass(h header) {
	p.offset += headerSize + int64(h.stored)
	if h.kind.hasTicks() {
		p.tick, p.ticked = h.last, true
	}
}

func (r *Reader) damage(reason string) *DamageError {
	e := &DamageError{Offset: r.offset, Reason: reason, place: ", before the first tick"}
	if r.ticked {
		e.place = fmt.Sprintf(", after tick %d", r.tick)
	}
	return e
}

func (r *Reader) bodyDamage(h header, reason string) error {
	e := r.damage(reason)
	if h.kind.hasTicks() {
		e.place = fmt.Sprintf(", in ticks %d to %d", h.first, h.last)
	}
	return e
}

func torn(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTorn
	}
	return err
}

// SkipTo moves on to the last Key chunk that starts at or before tick, reading only headers. It stays where it is if
// there is none ahead, or if the source cannot seek. Damage in the bodies that it passes goes unseen.
func (r *Reader) SkipTo(tick uint32) error {
	to := r.position
	return r.skim(&to, func(h header) bool {
		if h.first > tick {
			return false
		}
		if h.kind == Key {
			to = r.position
		}
		return true
	})
}

// LastTick returns the last tick that the log holds, up to any torn end or damaged header, and leaves the Reader where
// it was. It reads only headers, and reports false if the source cannot seek or no tick lies ahead.
func (r *Reader) LastTick() (tick uint32, ok bool) {
	back := r.position
	err := r.skim(&back, func(h header) bool {
		if h.kind != Gap {
			tick, ok = h.last, true
		}
		return true
	})
	return tick, ok && err == nil
}

// skim visits the headers of the whole chunks of ticks ahead, then goes to *to. It stops quietly at a torn end or damage,
// which Next reports when it gets there.
func (r *Reader) skim(to *position, visit func(header) bool) error {
	s, ok := r.src.(io.Seeker)
	if !ok || r.err != nil {
		return nil
	}
	here, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil // a pipe or a terminal
	}
	base := here - r.offset
	size, err := s.Seek(0, io.SeekEnd)
	for err == nil {
		if _, err = s.Seek(base+r.offset, io.SeekStart); err != nil {
			break
		}
		h, bad := r.header()
		isTorn := base+r.offset+headerSize+int64(h.stored) > size
		atEnd := bad != nil || h.kind == kindEnd || isTorn
		if atEnd || h.kind.hasTicks() && !visit(h) {
			r.position = *to
			_, err = s.Seek(base+r.offset, io.SeekStart)
			break
		}
		r.pass(h)
	}
	r.err = err
	return err
}
