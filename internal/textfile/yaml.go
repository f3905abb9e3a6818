package textfile

import (
	"strings"
	"unicode"
)

// invisibles evens out what editors and web pages put in a text without showing it.
var invisibles = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n",
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ",
	"\ufeff", "", "\u200b", "",
)

// PlainYAML prepares a decoded text for a YAML parser: its spaces and line ends become plain ones, and every line keeps
// its number. A control character, or a tab as indentation, gives an *Error.
func PlainYAML(text string) (string, error) {
	lines := strings.Split(invisibles.Replace(text), "\n")
	for i, line := range lines {
		if indentedWithTab(line) {
			return "", &Error{Line: i + 1, Problem: "the line is indented with a tab; YAML needs spaces"}
		}
		line = strings.ReplaceAll(line, "\t", " ")
		if strings.ContainsFunc(line, unicode.IsControl) {
			return "", &Error{Line: i + 1, Problem: "the line holds a control character; save the file as plain text in UTF-8"}
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n"), nil
}

func indentedWithTab(line string) bool {
	content := strings.TrimLeft(line, " \t")
	if content == "" || content[0] == '#' {
		return false
	}
	return strings.Contains(strings.TrimSuffix(line, content), "\t")
}

// CurlyQuotesHint is the message for a text of which HasCurlyQuotes is true.
const CurlyQuotesHint = `curly quotes do not count as quotes; type straight ones (" or ')`

// HasCurlyQuotes reports whether text holds a word processor's quotes. It overlooks a lone ’, which may be an apostrophe.
func HasCurlyQuotes(text string) bool { return strings.ContainsAny(text, "“”„‘‚«»") }
