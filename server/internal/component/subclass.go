package component

import "github.com/gasmirror/gasmirror/server/internal/replica"

// Subclass is the game's own part of a transform or an animator. It has remote calls, and no state.
type Subclass interface {
	// Command takes a call that is none of the stock class's.
	Command(slot replica.Slot, hash uint16, args []byte) error
}

// AddSubclass gives the stock component with that index the game's own calls.
func (b *Body) AddSubclass(index int, subclass Subclass) {
	if b.subclasses == nil {
		b.subclasses = map[int]Subclass{}
	}
	b.subclasses[index] = subclass
}

// Subclass returns that of the component with that index, or nil.
func (b *Body) Subclass(index int) Subclass { return b.subclasses[index] }

// subclassCommand takes a call that a stock class does not have.
func (b *Body) subclassCommand(slot replica.Slot, hash uint16, args []byte) error {
	if subclass := b.subclasses[slot.Index()]; subclass != nil {
		return subclass.Command(slot, hash, args)
	}
	return nil
}
