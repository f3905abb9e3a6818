// Package textfile reads the text files that users write: game files, settings, keys and certificates.
package textfile

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a line that cannot be read, with the cause and what to do about it.
type Error struct {
	Line    int // counts from 1
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Read returns the decoded text of a file. Its errors name the file.
func Read(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode returns the text in data, which is UTF-8 unless a byte order mark says UTF-16. It drops the mark and changes
// nothing else. Anything that is not such text gives an *Error.
func Decode(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return "", errorAt(text, len(text), err.Error())
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", errorAt(text, at, "the file holds zero bytes, as UTF-32 and UTF-16 without a byte order mark do; save it as UTF-8")
	}
	// A replacement character stands for bytes that could not be read, unless the file spells it out.
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 && !spells(data, text) {
		return "", errorAt(text, at, "the file is damaged, or in an encoding such as Windows-1252; save it as UTF-8")
	}
	return text, nil
}

// spells reports whether the decoder made text of data without replacing anything.
func spells(data []byte, text string) bool {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		if again, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text); again == string(data) {
			return true
		}
	}
	return utf8.Valid(data)
}

func errorAt(text string, offset int, problem string) *Error {
	before := text[:offset]
	lineEnds := max(strings.Count(before, "\n"), strings.Count(before, "\r"))
	return &Error{Line: lineEnds + 1, Problem: problem}
}
