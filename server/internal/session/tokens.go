package session

import "github.com/gasmirror/gasmirror/internal/net/wire"

// Tokens finds what a client that resumes had, which is an S. It has no lock.
//
// An S has up to two tokens: the one last offered, and the one that its client came with. That one
// holds until the client says that it has the other, since the welcome may be lost.
type Tokens[S comparable] struct {
	holders map[wire.Token]S
	passes  map[S][2]pass // offered, presented
}

// pass is a token with the last attempt that was made with it.
type pass struct {
	token   wire.Token
	attempt uint32
}

// Redeem returns whose a token is, unless it is spent or a later attempt has used it.
func (t *Tokens[S]) Redeem(resume wire.Resume) (holder S, ok bool) {
	holder = t.holders[resume.Token]
	for _, p := range t.passes[holder] {
		if p.token == resume.Token {
			return holder, resume.Attempt > p.attempt
		}
	}
	return holder, false
}

// Issue makes these the holder's only tokens. Either may be zero.
func (t *Tokens[S]) Issue(holder S, offered wire.Token, presented wire.Resume) {
	if t.holders == nil {
		t.holders, t.passes = map[wire.Token]S{}, map[S][2]pass{}
	}
	t.Revoke(holder)
	t.passes[holder] = [2]pass{{token: offered}, {presented.Token, presented.Attempt}}
	t.holders[offered] = holder
	t.holders[presented.Token] = holder
	delete(t.holders, wire.Token{})
}

// Confirm spends the token that the holder's client came with.
func (t *Tokens[S]) Confirm(holder S) {
	if passes, ok := t.passes[holder]; ok {
		t.Issue(holder, passes[0].token, wire.Resume{})
	}
}

// Move gives one holder's tokens to another, who has none.
func (t *Tokens[S]) Move(from, to S) {
	if passes, ok := t.passes[from]; ok {
		t.Revoke(from)
		t.Issue(to, passes[0].token, wire.Resume{Token: passes[1].token, Attempt: passes[1].attempt})
	}
}

// Revoke spends all of a holder's tokens.
func (t *Tokens[S]) Revoke(holder S) {
	for _, p := range t.passes[holder] {
		delete(t.holders, p.token)
	}
	delete(t.passes, holder)
}
