package rules

// Subject is an entity that a formula reads, or that an action goes to.
//
// A new one needs a constant and a row here, a case of World.subject in core/subject.go, and the same in C#.
type Subject uint8

const (
	Source Subject = iota
	// Target is the recipient.
	Target
	// Aim is the entity that was aimed at or hit, or a trigger's other party.
	Aim
	// Summoner is the source's.
	Summoner
	// TheMatch is the entity of the match's state, and TheSide that of the source's side.
	TheMatch
	TheSide
)

// Subjects describes each Subject.
var Subjects = [...]struct {
	Name string
	// Universal says that every client is always sent the entity.
	Universal bool
}{
	Source:   {Name: "source"},
	Target:   {Name: "target"},
	Aim:      {Name: "aim"},
	Summoner: {Name: "summoner"},
	TheMatch: {Name: "match", Universal: true},
	TheSide:  {Name: "team", Universal: true},
}

const lastSubject = Subject(len(Subjects) - 1)

func (s Subject) String() string { return Subjects[s].Name }
