package gas

import (
	"strconv"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Reason says why a request or an effect was refused, or why an ability ended.
// Every reason but OK can serve as an error.
type Reason uint8

// The reasons. Those from NotGranted to Declined, and those from MissingValue on, answer requests.
const (
	OK            = Reason(core.OK)
	NotGranted    = Reason(core.NotGranted)
	NotAllowed    = Reason(core.NotAllowed)
	AlreadyActive = Reason(core.AlreadyActive)
	Blocked       = Reason(core.Blocked)
	SourceTags    = Reason(core.SourceTags)
	Cooldown      = Reason(core.OnCooldown)
	NoCharges     = Reason(core.NoCharges)
	Cost          = Reason(core.Cost)
	BadTarget     = Reason(core.BadTarget)
	OutOfRange    = Reason(core.OutOfRange)
	NoLineOfSight = Reason(core.NoLineOfSight)
	TargetTags    = Reason(core.TargetTags)
	NotActive     = Reason(core.NotActive)
	Replaced      = Reason(core.Replaced)
	QueueFull     = Reason(core.QueueFull)
	Declined      = Reason(core.Declined)
	Cancelled     = Reason(core.Cancelled)
	Immune        = Reason(core.Immune)
	Chance        = Reason(core.Chance)
	StackLimit    = Reason(core.StackLimit)
	MissingValue  = Reason(core.MissingValue)
	Disconnected  = Reason(core.Disconnected)
	Stale         = Reason(core.Stale)
	DividedByZero = Reason(core.DividedByZero)
	Unanswered    = Reason(core.Unanswered)
)

var reasons = [...]struct{ name, text string }{
	OK:            {"OK", "accepted"},
	NotGranted:    {"NotGranted", "the entity does not have the ability"},
	NotAllowed:    {"NotAllowed", "this requester may not do that"},
	AlreadyActive: {"AlreadyActive", "the ability is already running"},
	Blocked:       {"Blocked", "a running ability blocks it"},
	SourceTags:    {"SourceTags", "the caster's tags forbid it"},
	Cooldown:      {"Cooldown", "the ability is cooling down"},
	NoCharges:     {"NoCharges", "no charge is left"},
	Cost:          {"Cost", "the cost cannot be paid"},
	BadTarget:     {"BadTarget", "the target is missing, dead, hidden, on the wrong team, or not the one who taunts"},
	OutOfRange:    {"OutOfRange", "the target is out of range"},
	NoLineOfSight: {"NoLineOfSight", "a wall is in the way"},
	TargetTags:    {"TargetTags", "the target's tags forbid it"},
	NotActive:     {"NotActive", "the ability is not running"},
	Replaced:      {"Replaced", "a newer request took its place in the input buffer"},
	QueueFull:     {"QueueFull", "too many requests are waiting"},
	Declined:      {"Declined", "the game's own check declined it"},
	Cancelled:     {"Cancelled", "the ability was cancelled"},
	Immune:        {"Immune", "the target is immune"},
	Chance:        {"Chance", "the roll to apply it failed"},
	StackLimit:    {"StackLimit", "the stack is full"},
	MissingValue:  {"MissingValue", "a caller value that it needs was not supplied"},
	Disconnected:  {"Disconnected", "the connection was lost before it reached the server"},
	Stale:         {"Stale", "it reached the server too late"},
	DividedByZero: {"DividedByZero", "one of its formulas divided by zero"},
	Unanswered:    {"Unanswered", "the connection ended before the answer came, so it may have run"},
}

// String returns the name of the constant.
func (r Reason) String() string {
	if int(r) >= len(reasons) {
		return "Reason(" + strconv.Itoa(int(r)) + ")"
	}
	return reasons[r].name
}

// Error returns the reason in plain words.
func (r Reason) Error() string {
	if int(r) >= len(reasons) {
		return r.String()
	}
	return reasons[r].text
}
