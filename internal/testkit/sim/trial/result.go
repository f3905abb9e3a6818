package trial

import (
	"fmt"
	"slices"
)

// Check names something that must be true of any game.
type Check string

const (
	// Agreement stands for the simulator's own checks.
	Agreement  Check = "the ends agree"
	MoveStands Check = "the server's move stands"
	OutOfWalls Check = "no body is in a wall"
	OnGround   Check = "no player sinks or hovers"
	Withheld   Check = "a withheld request would have been refused"
	Shown      Check = "what a lone client is shown comes true"
	Secrecy    Check = "no secret is sent"
	Budget     Check = "no tick passes its budget"
)

// Failure is the first time that a check failed in a trial.
type Failure struct {
	Check  Check
	Detail string
}

func (f Failure) Error() string { return fmt.Sprintf("not true that %s: %s", f.Check, f.Detail) }

// Result is what a trial found.
type Result struct {
	Failures []Failure
	// Judged counts the occasions on which each check could have failed.
	Judged map[Check]int
	// CutShort says that the game raised too many events to be played to the end.
	CutShort bool
}

// Failure returns how a check failed, if it did.
func (r *Result) Failure(check Check) (Failure, bool) {
	i := slices.IndexFunc(r.Failures, func(f Failure) bool { return f.Check == check })
	if i < 0 {
		return Failure{}, false
	}
	return r.Failures[i], true
}

func (r *Result) failf(check Check, format string, args ...any) {
	if _, failed := r.Failure(check); !failed {
		r.Failures = append(r.Failures, Failure{Check: check, Detail: fmt.Sprintf(format, args...)})
	}
}
