package ruleset

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// invisibles evens out what editors and web pages put in a text without showing it.
var invisibles = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ",
	"\ufeff", "", "\u200b", "",
)

// decode returns a file as UTF-8 in NFC, with plain spaces and line ends.
func (r *report) decode(f file) (text string, ok bool) {
	if len(f.data) > maxFileBytes {
		r.abandon(place{file: f.path}, "the file is larger than the limit of %d KiB; split it into several", maxFileBytes>>10)
		return "", false
	}
	lines := strings.Split(invisibles.Replace(string(fromUTF16(f.data))), "\n")
	for i, line := range lines {
		if problem := lineProblem(line); problem != "" {
			r.abandon(place{file: f.path, line: i + 1}, "%s", problem)
			return "", false
		}
		lines[i] = strings.TrimRight(strings.ReplaceAll(line, "\t", " "), " ")
	}
	return norm.NFC.String(strings.Join(lines, "\n")), true
}

// fromUTF16 converts data if it is UTF-16. With no byte order mark, the zero halves of ASCII characters tell.
func fromUTF16(data []byte) []byte {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	marked := bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
	if !marked && max(zeros[0], zeros[1]) <= len(data)/16 {
		return data
	}
	order := utf16.LittleEndian
	if zeros[0] > zeros[1] {
		order = utf16.BigEndian
	}
	decoded, err := utf16.UTF16(order, utf16.UseBOM).NewDecoder().Bytes(data)
	if err != nil {
		return data
	}
	return decoded
}

func lineProblem(line string) string {
	content := strings.TrimLeft(line, " \t")
	switch {
	case !utf8.ValidString(line):
		// The bytes do not say which code page they are in, so a guess could change a name.
		return "the file is in an encoding such as Windows-1252; save it as UTF-8"
	case strings.ContainsFunc(line, func(c rune) bool { return c != '\t' && unicode.IsControl(c) }):
		return "the line holds a control character; save the file as plain text in UTF-8"
	case content != "" && content[0] != '#' && strings.Contains(line[:len(line)-len(content)], "\t"):
		return "the line is indented with a tab; YAML needs spaces"
	}
	return ""
}

const curlyQuotesHint = `curly quotes do not count as quotes; type straight ones (" or ')`

// hasCurlyQuotes overlooks a lone ’, which may be an apostrophe.
func hasCurlyQuotes(text string) bool { return strings.ContainsAny(text, "“”„‘‚«»") }
