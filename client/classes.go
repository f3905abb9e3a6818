package client

import (
	"bytes"
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// described holds the types of the classes that one layout describes. It never changes.
type described struct {
	layout []byte
	types  map[string]*behaviour.Type
	err    error
}

// lastDescribed lets a crowd of bots share one set of types.
var lastDescribed atomic.Pointer[described]

// scriptType returns the declared type of that name, or else one from the server's description, or nil.
// State does not tell its own length, so one that nobody looks at must be read all the same.
func (c *Client) scriptType(name string) *behaviour.Type {
	for _, t := range c.options.Behaviours {
		if t.Name() == name {
			return t
		}
	}
	d := lastDescribed.Load()
	if body := c.link.Layout(); d == nil || !bytes.Equal(d.layout, body) {
		d = &described{layout: bytes.Clone(body)}
		d.types, d.err = describedTypes(body)
		lastDescribed.Store(d)
	}
	c.err = cmp.Or(c.err, d.err)
	return d.types[name]
}

func describedTypes(body []byte) (map[string]*behaviour.Type, error) {
	text, err := layout.Classes(body)
	if err != nil {
		return nil, err
	}
	description, err := classes.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the server's layout: %w", err)
	}
	return description.Types(classes.Trusted), nil
}
