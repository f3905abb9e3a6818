package core

// Reason says why a request or effect was refused, or why an ability ended.
// The numbers travel on the wire.
type Reason uint8

const (
	OK Reason = iota
	NotGranted
	NotAllowed
	AlreadyActive
	Blocked
	SourceTags
	OnCooldown
	NoCharges
	Cost
	BadTarget
	OutOfRange
	NoLineOfSight
	TargetTags
	NotActive
	Replaced
	QueueFull
	Declined
	Cancelled
	Immune
	Chance
	StackLimit
	MissingValue
	Disconnected // never the engine's own answer
	Stale
	DividedByZero
	Unanswered // only a client's own answer

	LastReason = Unanswered

	// unsure is a prediction's answer when only the server can know.
	unsure Reason = 255
)

// Verdict returns the kind of event that answers a request with this reason.
func (r Reason) Verdict() EventKind {
	if r == OK {
		return Accepted
	}
	return Refused
}
