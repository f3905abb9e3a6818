package server

import (
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
)

// AcceptEncrypted returns what to pass to a transport's Listen, in place of [Server.Accept],
// for clients with Mirror's EncryptionTransport. Any other client is told why it is refused.
func (s *Server) AcceptEncrypted(key *encryption.Key) (mirrorproto.Accept, error) {
	return encryption.Accept(key, s.Accept, encryption.Options{Refuse: refusePlain})
}

func refusePlain(conn mirrorproto.Conn) {
	out := mirrorproto.NewOutbox(conn)
	if wire.Refuse(out, "this server takes only encrypted connections, by Mirror's EncryptionTransport") == nil {
		_, _ = out.Flush() // it is dropped either way
	}
}
