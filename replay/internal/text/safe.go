// Package text writes times, tables and untrusted names for terminals and spreadsheets.
package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// acts reports whether a terminal might obey a character instead of showing it.
func acts(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s string, as func(rune) string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, acts) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if acts(r) {
			b.WriteString(as(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Safe spells out the characters that a terminal would obey, line breaks included.
func Safe(s string) string {
	return escape(s, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// SafeJSON does the same for a line of JSON, whose meaning it keeps.
func SafeJSON(s string) string {
	return escape(s, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}

var (
	// A spreadsheet converts what does not start with a letter, truth values, and dates such as "May 5".
	converted = regexp.MustCompile(`(?i)^(\PL|(true|false)\s*$|(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|` +
		`aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\PL*\d)`)
	// Where the decimal mark is a comma, a semicolon starts a new cell, quoted or not.
	secondCell = regexp.MustCompile(`;([\s"]*[-=+@])`)
)

// Cell makes a name a CSV field that a spreadsheet keeps as text.
func Cell(name string) string {
	if name = Safe(name); converted.MatchString(name) {
		name = "'" + name
	}
	return secondCell.ReplaceAllString(name, ";'$1")
}
