package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// PrintJSON writes a value as one line.
func PrintJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Count writes "1 fault" or "2 faults".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// StatusLine rewrites one line of a terminal, with no escape codes, which older Windows consoles would print.
type StatusLine struct {
	w      io.Writer
	width  func() int // 0 if it is unknown
	length int
}

// NewStatusLine returns nil unless w is a terminal.
func NewStatusLine(w io.Writer) *StatusLine {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return &StatusLine{w: f, width: func() int {
			width, _, _ := term.GetSize(int(f.Fd()))
			return width
		}}
	}
	return nil
}

// Show fits text to the terminal's width, if that is known: a line that wraps
// cannot be rewritten, and a shorter one would leave the echo of Ctrl-C behind.
func (l *StatusLine) Show(text string) {
	l.length = max(l.length, len(text))
	if width := l.width(); width > 0 {
		l.length = width - 1
	}
	fmt.Fprintf(l.w, "\r%-*.*s", l.length, l.length, text)
}

// Clear blanks the line, if there is one.
func (l *StatusLine) Clear() {
	if l != nil && l.length > 0 {
		fmt.Fprintf(l.w, "\r%*s\r", l.length, "")
		l.length = 0
	}
}
