package wire

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

// IsBasis reports whether a Mirror message id is that of a [predict.Basis].
func IsBasis(id uint16) bool { return id == idBasis }

// ParseBasis reads a basis's body.
func ParseBasis(body []byte) (predict.Basis, error) {
	var b predict.Basis
	c := new(bin.Coder).Read(body)
	codeBasis(c, &b)
	if err := c.Finish(); err != nil {
		return b, fmt.Errorf("malformed basis: %w", err)
	}
	return b, nil
}

func codeBasis(c *bin.Coder, b *predict.Basis) {
	bin.Uint(c, &b.Entity)
	bin.Uint(c, &b.Warps)
	c.Flags(&b.InMotion)
}

func (c *Client) flushBases(s Sender) error {
	return c.predictor.FlushBases(func(b predict.Basis) error {
		var w bin.Coder
		codeBasis(&w, &b)
		return s.Send(idBasis, w.Bytes())
	})
}
