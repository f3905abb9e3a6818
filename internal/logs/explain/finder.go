package explain

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
)

const (
	guidDigits = 32
	// maxMatches is how many GUIDs an error lists.
	maxMatches = 5
)

// search picks the activations whose GUID begins or ends with some digits, and tells the first.
type search struct {
	pattern, digits string
	matches         []uuid.UUID
	finished        *Explanation
	// stray is a request that never reached the world. A client chooses its GUID, so any real match goes first.
	stray *Explanation
}

// NewFinder returns a collector of one activation, named by its GUID or by the
// start or end of that. Its limits on size are far wider.
func NewFinder(pattern string) (*Collector, error) {
	digits := strings.ToLower(strings.ReplaceAll(strings.Trim(pattern, "{} "), "-", ""))
	if digits == "" || len(digits) > guidDigits || strings.Trim(digits, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("%q is not a GUID, nor the start or end of one", pattern)
	}
	c := newCollector(limits{steps: 20000, first: 60, last: 20})
	c.search = &search{pattern: pattern, digits: digits}
	return c, nil
}

func (s *search) fits(guid uuid.UUID) bool {
	var buffer [guidDigits]byte
	hex.Encode(buffer[:], guid[:])
	n := len(s.digits)
	return string(buffer[:n]) == s.digits || string(buffer[guidDigits-n:]) == s.digits
}

func (s *search) takes(guid uuid.UUID) bool {
	if !s.fits(guid) {
		return false
	}
	if len(s.matches) > maxMatches || slices.Contains(s.matches, guid) {
		return guid == s.matches[0] && s.finished == nil
	}
	s.matches = append(s.matches, guid)
	return len(s.matches) == 1
}

// Done reports whether the rest of the log could not change a finder's answer.
// Part of a GUID may always match a later one too.
func (c *Collector) Done() bool {
	s := c.search
	if s == nil {
		return false
	}
	found := len(s.digits) == guidDigits && s.finished != nil
	return found || len(s.matches) > maxMatches
}

// Found returns a finder's explanation as it stands. It fails unless exactly one activation matched.
func (c *Collector) Found() (*Explanation, error) {
	s := c.search
	if len(s.matches) > 1 {
		return nil, fmt.Errorf("%q matches several activations, such as %s", s.pattern, list(first(s.matches, maxMatches), ", ", uuid.UUID.String))
	}
	if s.finished != nil {
		return s.finished, nil
	}
	for _, running := range c.stories {
		return running.explanation(true), nil
	}
	if s.stray != nil {
		return s.stray, nil
	}
	return nil, fmt.Errorf("no activation in the log matches %q", s.pattern)
}
