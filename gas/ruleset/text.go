package ruleset

import (
	"errors"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

// decode returns a file as UTF-8 in NFC, with plain spaces and line ends.
func (r *report) decode(f file) (text string, ok bool) {
	if len(f.data) > maxFileBytes {
		r.abandon(place{file: f.path}, "the file is larger than the limit of %d KiB; split it into several", maxFileBytes>>10)
		return "", false
	}
	text, err := textfile.Decode(slices.Concat(impliedMark(f.data), f.data))
	if err == nil {
		text, err = textfile.PlainYAML(text)
	}
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		r.abandon(place{file: f.path, line: bad.Line}, "%s", bad.Problem)
		return "", false
	}
	return norm.NFC.String(text), true
}

// impliedMark returns the byte order mark that a file in UTF-16 may leave out. YAML 1.2 (5.2, "Character Encodings")
// has such a file begin with an ASCII character, whose zero byte gives the order.
func impliedMark(data []byte) []byte {
	switch slices.Index(data, 0) {
	case 0:
		return []byte{0xfe, 0xff}
	case 1:
		return []byte{0xff, 0xfe}
	}
	return nil
}
