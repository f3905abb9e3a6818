package server

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/replica"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// receive handles what the client has sent since the last tick.
func (p *Player) receive(now time.Duration) {
	if p.presence == away || !p.session.Read(now, p.handle) {
		return
	}
	for _, s := range p.viewer.Owned() {
		objectOf(s).steer()
	}
	if likely, differs := p.session.OtherRelease(); differs {
		p.warnOfRelease(likely)
	}
}

func (p *Player) handle(m link.Message) error {
	switch {
	case m.ID == mirrorproto.IDAddPlayer:
		p.presence = present
		if p.body != nil {
			p.viewer.Watch()
		}
		return p.room.players.spawn(p)
	case wire.IsHello(m.ID):
		return p.takeHello(m.Body)
	case wire.IsReceipt(m.ID):
		p.seat.Confirm(p.session)
		return nil
	case wire.IsBasis(m.ID):
		basis, err := wire.ParseBasis(m.Body)
		if o := p.room.Object(basis.Entity); err == nil && o != nil {
			o.body.Rebase(p.viewer, basis, m.SentAt)
		}
		return err
	}
	if taken, err := p.viewer.Receive(m); taken {
		return err
	}
	router := p.room.catalog.router
	if f := router.Message(m.ID); f != nil {
		_, err := router.Call(Caller{Room: p.room, Player: p}, f, m.Body)
		return err
	}
	return session.CheckUnused(m)
}

func (p *Player) takeHello(body []byte) error {
	r := p.room
	hello, err := wire.ParseHello(body)
	if err != nil {
		return err
	}
	if hello.Resumes() != p.resumes {
		return errors.New("a hello that resumes must come before Ready and AddPlayer")
	}
	if !p.resumes {
		hello = p.session.Overrule(hello)
		if err = checkHello(p.session, r.catalog, &hello); err == nil {
			err = p.seat.Wish(p.session, &hello)
		}
		if err != nil {
			return session.Because(tally.Refused, err)
		}
	}
	if version, err := mirrorproto.ParseVersion(hello.Mirror); err == nil {
		p.session.Link().Version = version
	} else if hello.Mirror != "" {
		r.warnOnce("version", "a client has a Mirror release that is not supported, and is served as the server's setting says: "+
			"build it with v96.11.0 or v96.0.1", "client", hello.Mirror, "setting", p.session.Link().Version)
	}
	p.viewer.Greet(hello, replica.Welcome{Room: r.Name(), Token: p.token, Grace: r.server.config.Grace}, p.session.AllowCast)
	return nil
}

func (p *Player) warnOfRelease(likely mirrorproto.Version) {
	advice := "start the server with --mirror " + likely.String() + " (Config.Mirror in Go)"
	if p.viewer.Predicts() {
		advice = "have the client's hello name " + likely.String()
	}
	p.room.warnOnce("mismatch", "a client runs another Mirror release than it is served as, so remote calls and movement will fail: "+advice,
		"address", p.Address(), "served", p.session.Link().Version)
}

// send writes the tick's messages.
func (p *Player) send(timeSnapshot bool) {
	if p.presence == away {
		return
	}
	p.viewer.Send()
	sent := p.session.Flush(timeSnapshot)
	p.viewer.Charge(sent)
	p.sent += int64(sent)
}
