// Package wire carries the ability system over Mirror, in reliable messages of
// its own. A [Replicator] is the server's end and a [Client] the client's.
// docs/protocol.md states every message byte by byte.
package wire

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Protocol is the version of these messages.
const Protocol = 2

// Mirror's ids for the C# types GasMirror.<Name>Message.
var (
	idHello        = mirrorproto.MessageID("GasMirror.HelloMessage")
	idRequest      = mirrorproto.MessageID("GasMirror.RequestMessage")
	idAuditRequest = mirrorproto.MessageID("GasMirror.AuditRequestMessage")
	idReceipt      = mirrorproto.MessageID("GasMirror.ReceiptMessage")
	idBasis        = mirrorproto.MessageID("GasMirror.BasisMessage")
	idGoodbye      = mirrorproto.MessageID("GasMirror.GoodbyeMessage")
	idChoose       = mirrorproto.MessageID("GasMirror.ChooseMessage")
	idSteer        = mirrorproto.MessageID("GasMirror.SteerMessage")
	idRepeat       = mirrorproto.MessageID("GasMirror.RepeatMessage")

	idWelcome  = mirrorproto.MessageID("GasMirror.WelcomeMessage")
	idRefusal  = mirrorproto.MessageID("GasMirror.RefusalMessage")
	idLayout   = mirrorproto.MessageID("GasMirror.LayoutMessage")
	idRules    = mirrorproto.MessageID("GasMirror.RulesMessage")
	idClock    = mirrorproto.MessageID("GasMirror.ClockMessage")
	idSnapshot = mirrorproto.MessageID("GasMirror.SnapshotMessage")
	idChanges  = mirrorproto.MessageID("GasMirror.ChangesMessage")
	idAudit    = mirrorproto.MessageID("GasMirror.AuditMessage")
	idPart     = mirrorproto.MessageID("GasMirror.PartMessage")
	idChoice   = mirrorproto.MessageID("GasMirror.ChoiceMessage")
)

const (
	maxName   = 255
	maxText   = 1024
	maxTicket = 8192
	// maxBody bounds a message that arrives in parts.
	maxBody = 16 << 20
	// maxPart keeps a part from taking so long on a slow link that the client takes it for silence.
	maxPart = 16 << 10
	// maxLastLayout is what a link of 1 Mbit/s carries in the 2 s that a closing connection has.
	maxLastLayout = 200 << 10
)

// AnyUnit, as the unit of a hello, wishes for the one that the fewest of its team play.
const AnyUnit = "*"

// Owns reports whether a Mirror message id is one of this package's.
func Owns(id uint16) bool {
	switch id {
	case idHello, idRequest, idAuditRequest, idReceipt, idGoodbye, idBasis, idChoose, idSteer, idRepeat,
		idWelcome, idRefusal, idLayout, idRules, idClock, idSnapshot, idChanges, idAudit, idPart, idChoice,
		idFetch, idTaken, idLevel, idMatchReady:
		return true
	}
	return false
}

// IsHello reports whether a Mirror message id is that of [Hello].
func IsHello(id uint16) bool { return id == idHello }

// IsRequest reports whether a Mirror message id is that of a request to start or stop an ability.
func IsRequest(id uint16) bool { return id == idRequest }

// Sender puts messages on a connection's reliable channel.
type Sender interface {
	// Send must not keep body.
	Send(id uint16, body []byte) error
	// MaxBody returns the largest body that the transport carries. Larger ones are split.
	MaxBody() int
}

// sendSplit sends what does not fit as parts, ahead of the message itself.
func sendSplit(s Sender, id uint16, body []byte) error {
	for limit := min(s.MaxBody(), maxPart); len(body) > limit; body = body[limit:] {
		if err := s.Send(idPart, body[:limit]); err != nil {
			return err
		}
	}
	return s.Send(id, body)
}

// Hello is a client's first message of ours. Until a client has sent it, it gets none.
type Hello struct {
	// Mirror is the client's Mirror release, such as "v96.11.0".
	Mirror string
	// Content is the hash of the manifest that the client was built with, or 0.
	Content uint64
	// Room, Unit and Team are wishes. Empty ones leave the choice to the server.
	Room, Unit, Team string
	// Ticket is for the server's login, and Resume takes its place on returning. Both are secrets.
	Ticket string
	Resume Resume

	cached rules.Hash // of the rules that the client has, with their levels
	moved  bool       // the server made it up for another room, and the client may yet lack those levels
}

// Onward returns the hello that holds in a client's next room, now that it has these rules.
func (h Hello) Onward(has *gas.Rules) Hello {
	return Hello{Mirror: h.Mirror, Content: h.Content, cached: (*rules.Sealed)(has).ClientHash(), moved: true}
}

// ParseHello reads a hello's body. The error is fit to show to the player.
func ParseHello(body []byte) (Hello, error) {
	var h Hello
	c := new(bin.Coder).Read(body)
	h.code(c)
	return h, c.Err()
}

// code leaves any further bytes unread, so that later versions can add fields.
func (h *Hello) code(c *bin.Coder) {
	c.Fail(checkProtocols(codeProtocol(c), Protocol))
	c.String(&h.Mirror, maxName)
	c.Uvarint(&h.Content)
	c.Raw(h.cached[:])
	c.String(&h.Room, maxName)
	c.String(&h.Unit, maxName)
	c.String(&h.Team, maxName)
	if further(c, h.Ticket != "" || h.Resumes()) {
		c.String(&h.Ticket, maxTicket)
	}
	if further(c, h.Resumes()) {
		h.Resume.code(c)
	}
}

// further reports whether to code a field that is left out at the end of a message unless it is used.
func further(c *bin.Coder, used bool) bool {
	if c.Reading() {
		return c.More()
	}
	return used
}

// codeProtocol returns the sender's version. It starts a hello and a welcome in every version.
func codeProtocol(c *bin.Coder) uint16 {
	version := uint16(Protocol)
	bin.Uint(c, &version)
	return version
}

// ErrOtherProtocol is wrapped by the error for a hello or welcome of another version.
var ErrOtherProtocol = errors.New("the versions of gasmirror differ")

// checkProtocols names both ends, since its words are shown on both.
func checkProtocols(client, server uint16) error {
	if client == server {
		return nil
	}
	older := "the server"
	if client < server {
		older = "the client (its gasmirror Unity package or Go module)"
	}
	return fmt.Errorf("%w: the client speaks protocol %d and the server %d, so update %s", ErrOtherProtocol, client, server, older)
}

type welcome struct {
	rules       rules.Hash
	room        string
	visit       uint64 // how often the seat has moved to another room, and so to another world
	token       Token
	graceMillis uint32
	entrant     gas.EntityID // that stands for the client in the room's match
}

func (w *welcome) code(c *bin.Coder) {
	c.Fail(checkProtocols(Protocol, codeProtocol(c)))
	c.Raw(w.rules[:])
	c.String(&w.room, maxName)
	c.Uvarint(&w.visit)
	if further(c, w.graceMillis != 0 || w.entrant != 0) {
		c.Raw(w.token[:])
		bin.Uint(c, &w.graceMillis)
	}
	if further(c, w.entrant != 0) {
		bin.Uint(c, &w.entrant)
	}
}

// Refuse tells a client that has said hello why it is being turned away. A client of any version can read it.
func Refuse(s Sender, reason string) error {
	return s.Send(idRefusal, clip(reason))
}

// SendLayout sends the game's prefabs ahead of a refusal, so that a client can name those of its own that differ.
// It leaves out a layout so large that the refusal behind it might not arrive.
func SendLayout(s Sender, layout []byte) error {
	if len(layout) > maxLastLayout {
		return nil
	}
	return sendSplit(s, idLayout, layout)
}

// ErrRefused is wrapped, with the server's words, by the error of a client that was turned away.
var ErrRefused = errors.New("disconnected by the server")

func errUnexpected(id uint16) error {
	return fmt.Errorf("gasmirror message %d is not expected now", id)
}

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
