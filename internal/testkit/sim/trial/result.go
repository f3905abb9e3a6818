package trial

import "fmt"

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
	Failures map[Check]Failure
	// Judged counts the occasions on which each check could have failed.
	Judged map[Check]int
	// CutShort says that the game raised too many events to be played to the end.
	CutShort bool
}

func (r *Result) failf(check Check, format string, args ...any) {
	if _, failed := r.Failures[check]; !failed {
		r.Failures[check] = Failure{Check: check, Detail: fmt.Sprintf(format, args...)}
	}
}
