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
	if p.transfer != nil { // what it has sent is left for its next room
		p.session.Begin(now)
		return
	}
	if p.presence == away || !p.session.Read(now, reader{p}) || p.session.DropOn(p.checkDownload()) || p.session.DropOn(p.advance()) {
		return
	}
	p.viewer.SetSilence(p.session.Silence())
	for _, s := range p.viewer.Owned() {
		objectOf(s).steer()
	}
	if p.session.OtherRelease() {
		p.warnOfRelease()
	}
}

func (p *Player) handle(m link.Message, now time.Duration) error {
	switch {
	case isAboutObjects(m.ID) && p.arrival.MissedBy(m.SentAt):
		return nil
	case m.ID == mirrorproto.IDReady, m.ID == mirrorproto.IDAddPlayer:
		p.asked = p.asked || m.ID == mirrorproto.IDAddPlayer
		return p.advance() // now, so that the hooks come before the handlers of what follows
	case wire.IsChoose(m.ID):
		return p.takeChoose(m.Body, now)
	case wire.IsMatchReady(m.ID):
		return p.takeMatchReady(m.Body)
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
		p.tookPart = true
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
	if version, err := mirrorproto.ParseVersion(hello.Mirror); err == nil { // the session refuses all others but an empty one
		p.session.Link().Version = version
	}
	p.hello = &wire.Hello{Mirror: hello.Mirror, Content: hello.Content}
	p.greet(hello)
	return nil
}

func (p *Player) greet(hello wire.Hello) {
	r := p.room
	p.viewer.SetTeam(p.Team())
	welcome := replica.Welcome{Room: r.Name(), Visit: p.visit, Token: p.token, Grace: r.server.config.Grace, Entrant: p.entrantID()}
	p.viewer.Greet(hello, welcome, p.session.AllowCast)
}

func (p *Player) warnOfRelease() {
	served := p.session.Link().Version
	actual := "older than " + mirrorproto.V96_11_0.String()
	if !served.SendsScaledTime() {
		actual = mirrorproto.V96_11_0.String() + " or later"
	}
	advice := "start the server with --mirror (Config.Mirror in Go) and the number in Assets/Mirror/version.txt"
	if p.hello != nil && p.hello.Mirror != "" {
		advice = "have the client's hello name its release"
	}
	p.room.warnOnce("mismatch", "a client runs another Mirror release than it is served as, so remote calls and movement may fail: "+advice,
		"address", p.Address(), "served", served, "client", actual)
}

// send writes the tick's messages.
func (p *Player) send(timeSnapshot bool) {
	if p.presence == away {
		return
	}
	scenes := p.room.scenes.wanted.Load()
	if p.ready {
		p.session.Load(scenes)
	}
	p.viewer.Send()
	if p.transfer == nil { // or else its next room says which scenes it keeps
		p.session.Unload(scenes)
	}
	p.hasToken = p.hello != nil
	sent := p.session.Flush(timeSnapshot)
	p.viewer.Charge(sent)
	p.sent += int64(sent)
}
