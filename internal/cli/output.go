package cli

import (
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/cheggaaa/pb/v3"
	"github.com/dustin/go-humanize/english"
)

// PrintJSON writes a value as one line.
func PrintJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Count writes "1 fault" or "2 faults".
func Count(n int, noun string) string { return english.Plural(n, noun, "") }

var plainWord = regexp.MustCompile(`^[\w./:+-]+$`)

// Quote makes one word of text for the user's shell.
func Quote(text string) string {
	switch {
	case plainWord.MatchString(filepath.ToSlash(text)):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Progress is a line of text and a bar, which is drawn only on a terminal.
type Progress struct {
	Out io.Writer
	bar *pb.ProgressBar // nil while the line is clear
}

// Show draws the line.
func (p *Progress) Show(text string, done, total int64) {
	if p.bar == nil {
		p.bar = pb.ProgressBarTemplate(`{{string . "text"}} {{bar .}}`).New(0)
		p.bar.SetWriter(p.Out).Set(pb.Static, true).Set(pb.CleanOnFinish, true).Start()
	}
	if p.bar.GetBool(pb.Terminal) {
		p.bar.Set("text", text).SetTotal(total).SetCurrent(done).Write()
	}
}

// Clear makes way for other output, until the next Show.
func (p *Progress) Clear() {
	if p.bar != nil && p.bar.GetBool(pb.Terminal) {
		p.bar.Finish().Write()
	}
	p.bar = nil
}
