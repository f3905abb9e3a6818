package classes

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Compare names each class or message in which a program's Go differs from the description, and says what differs.
// What only one of them has is no difference.
func (d *Description) Compare(types []*behaviour.Type, functions []*behaviour.Function) error {
	if err := d.compareSources(types, functions); err != nil {
		return err // the differences below would say it again
	}
	var err error
	differs := func(name, difference string) {
		if difference != "" {
			err = errors.Join(err, fmt.Errorf("the Go declaration of %s differs from the C#: %s", name, difference))
		}
	}
	described := d.Types(Untrusted)
	for _, t := range types {
		if class := described[t.Name()]; class != nil {
			differs(t.Name(), t.Difference(class))
		}
	}
	messages := map[string]*behaviour.Function{}
	for _, message := range d.Messages() {
		messages[message.Function().Name()] = message.Function()
	}
	for _, f := range functions {
		if message := messages[f.Name()]; message != nil && f.Kind() == behaviour.KindMessage {
			differs(f.Name(), f.Difference(message))
		}
	}
	return err
}

func (d *Description) compareSources(types []*behaviour.Type, functions []*behaviour.Function) (err error) {
	compared := map[string]bool{"": true}
	compare := func(source string) {
		if compared[source] {
			return
		}
		compared[source] = true
		old, parseErr := Parse(source)
		if parseErr != nil {
			err = errors.Join(err, fmt.Errorf("the generated Go must be generated again: %w", parseErr))
			return
		}
		for _, change := range d.ChangesSince(old) {
			err = errors.Join(err, fmt.Errorf("%s since the Go was generated: generate it again, and build", change))
		}
	}
	for _, t := range types {
		compare(t.Source())
	}
	for _, f := range functions {
		compare(f.Source())
	}
	return err
}
