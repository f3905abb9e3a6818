package main

import (
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// sightedEvery makes one bot in each room a whole client, which decodes and predicts.
// A thousand of those would need more than two cores, so the rest go blind.
const sightedEvery = 10

var idRequest = mirrorproto.MessageID("GasMirror.RequestMessage")

// blindfold lets a client join, and then keeps our messages from it and casts in its place.
// The server gets what it would from a whole client, and sends the same.
type blindfold struct {
	tap.Link
	player *player
	random *rand.Rand

	frozen  tap.Predictor // nil until it goes blind
	codec   codec.Codec
	request core.Request
	epoch   time.Duration // when a request would have been for tick 0
	next    time.Duration
	targets []gas.EntityID
}

// frozen is a predictor that shows nothing.
type frozen struct{ tap.Predictor }

func (frozen) View() *gas.View                             { return nil }
func (frozen) SetEnabled(bool)                             {}
func (frozen) SetSeen(time.Duration)                       {}
func (frozen) Update(time.Duration)                        {}
func (frozen) AppendEvents(events []gas.Event) []gas.Event { return events }

func (b *blindfold) Predictor() tap.Predictor {
	if b.frozen != nil {
		return b.frozen
	}
	return b.Link.Predictor()
}

func (b *blindfold) Receive(id uint16, body []byte) error {
	if b.frozen != nil {
		return nil
	}
	return b.Link.Receive(id, body)
}

// tie waits for a pong, without which the view does not yet lead the server.
func (b *blindfold) tie() (err error) {
	c, now := b.player.client, b.player.clock
	if b.frozen != nil || c.RoundTrip() == 0 || !c.Self().Exists() {
		return nil
	}
	b.codec.World = (*core.Sealed)(c.View()).Open()
	b.request, err = b.codec.World.NewRequest(ability, &core.Aim{})
	b.request.Entity = c.Self().ID()
	b.epoch = now - c.View().Rules().Duration(c.View().Tick())
	b.next = now + time.Duration(b.random.Int64N(int64(time.Second/castRate)))
	b.frozen = frozen{b.Link.Predictor()}
	return err
}

func (b *blindfold) Flush(s wire.Sender) error {
	now := b.player.clock
	if b.frozen == nil {
		return b.Link.Flush(s)
	} else if now < b.next {
		return nil
	}
	b.next = max(b.next, now-period) + time.Second/castRate
	b.targets = b.targets[:0]
	for o := range b.player.client.Objects() {
		if o.Name() == unit && o.ID() != b.request.Entity {
			b.targets = append(b.targets, o.ID())
		}
	}
	if len(b.targets) == 0 {
		return nil
	}
	b.request.Seq++
	b.request.Tick, b.request.Target = gas.Tick((now-b.epoch)/period), core.At(b.targets[b.random.IntN(len(b.targets))])
	b.codec.Write(b.codec.Bytes()[:0])
	if b.codec.Request(&b.request); b.codec.Err() != nil {
		return b.codec.Err()
	}
	return s.Send(idRequest, b.codec.Bytes())
}
