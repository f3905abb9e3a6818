package ruleset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/gasmirror/gasmirror/internal/suggest"
)

// Fault is one thing wrong with a game's files.
type Fault struct {
	// File is a slash-separated path in the game's folder, or empty for a fault of the game as a whole.
	File string
	// Line counts from 1. It is 0 for a fault of the file as a whole.
	Line    int
	Message string
}

// Error returns "file:line: message", without the parts that are not set.
func (f Fault) Error() string {
	if f.File == "" {
		return f.Message
	}
	return place{file: f.File, line: f.Line}.String() + ": " + f.Message
}

// Faults is everything wrong with a game's files, sorted by file and line.
type Faults []Fault

// Error returns one fault on each line.
func (faults Faults) Error() string { return strings.Join(mapped(faults, Fault.Error), "\n") }

// add leaves out a fault that is there already. Aliases repeat a text, and so its faults.
func (faults *Faults) add(at place, message string) {
	if f := (Fault{File: at.file, Line: at.line, Message: message}); !slices.Contains(*faults, f) {
		*faults = append(*faults, f)
	}
}

type place struct {
	file string
	line int
}

func (p place) String() string {
	if p.line == 0 {
		return p.file
	}
	return fmt.Sprintf("%s:%d", p.file, p.line)
}

// maxFaults bounds the report, and with it the time spent on looking for near names.
const maxFaults = 200

// report collects faults.
type report struct {
	faults, warnings Faults
	// incomplete is set when part of the game could not be read. A name that seems unknown may be defined there.
	incomplete bool
	// lost holds the words in values that were thrown out, for the same reason.
	lost map[string]bool
}

func (r *report) full() bool { return len(r.faults) > maxFaults }

func (r *report) faultAt(at place, format string, args ...any) {
	if !r.full() {
		r.faults.add(at, fmt.Sprintf(format, args...))
	}
}

func (r *report) fault(n *node, format string, args ...any) {
	if n != nil && !n.quiet {
		r.faultAt(n.place, format, args...)
	}
}

// warn notes something that is probably a mistake, in a game that loads all the same.
func (r *report) warn(n *node, format string, args ...any) {
	if n != nil && len(r.warnings) < maxFaults {
		r.warnings.add(n.place, fmt.Sprintf(format, args...))
	}
}

// reject reports a fault that makes n unusable.
func (r *report) reject(n *node, format string, args ...any) {
	r.fault(n, format, args...)
	r.lose(n)
	n.spoil()
}

var nameInText = regexp.MustCompile(`[\pL\pM\pN_.-]{1,255}`)

// lose notes the names that n may have defined, with the ancestors that they would have as tags.
func (r *report) lose(n *node) {
	for _, name := range nameInText.FindAllString(n.key+" "+n.text, -1) {
		for i, c := range name + "." {
			if c == '.' {
				r.lost[name[:i]] = true
			}
		}
	}
	for _, item := range n.items {
		r.lose(item)
	}
}

// abandon reports a fault that leaves part of the game unread.
func (r *report) abandon(at place, format string, args ...any) {
	r.faultAt(at, format, args...)
	r.incomplete = true
}

func byPlace(faults Faults) Faults {
	return slices.SortedStableFunc(slices.Values(faults), func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

func (r *report) sorted() Faults {
	faults := byPlace(r.faults[:min(len(r.faults), maxFaults)])
	if r.full() {
		faults = append(faults, Fault{Message: fmt.Sprintf("there are more faults than these %d", maxFaults)})
	}
	return faults
}

// nameHint ends a message about an unknown name.
func nameHint(name string, known []string) string {
	switch best, typo := suggest.Closest(name, known); {
	case best == "":
		return "; the game defines none"
	case strings.EqualFold(best, name):
		return fmt.Sprintf("; did you mean %q? Letter case matters in names", best)
	case typo:
		return fmt.Sprintf("; did you mean %q?", best)
	default:
		return fmt.Sprintf("; the nearest is %q", best)
	}
}

// choices lists words as "a, b or c".
func choices(words []string) string { return english.WordSeries(words, "or") }
