package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (c *Codec) matchOrder(order *core.MatchOrder) {
	bin.Range(&c.Coder, &order.Kind, 0, core.OrderEnd)
	c.ID(&order.Entity)
	bin.Range(&c.Coder, &order.Ticks, 0, rules.MaxTicks)
	bin.Range(&c.Coder, &order.Presence, 0, core.Gone)
	bin.Range(&c.Coder, &order.Outcome, 0, core.Lost)
	c.Flags(&order.Ready)
}
