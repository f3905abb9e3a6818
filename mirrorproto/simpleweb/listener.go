package simpleweb

import (
	"crypto/tls"
	"fmt"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/loopback"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

// maxRequestHead leaves room for a browser's cookies.
const maxRequestHead = 16 << 10

// Listener accepts SimpleWeb clients. Any goroutine may call its methods.
type Listener struct {
	addr     net.Addr
	accept   mirrorproto.Accept
	opts     Options
	server   http.Server
	upgrader websocket.Upgrader
	refusals warner
	pending  *handshakes
	conns    stream.Group
	running  sync.WaitGroup // the accept loops and handshakes
}

// Listen serves clients on the TCP address addr, under any URL path, and calls
// accept for each. The host localhost, or none, serves both IPv4 and IPv6.
func Listen(addr string, accept mirrorproto.Accept, opts Options) (*Listener, error) {
	opts = opts.withDefaults()
	if err := opts.check(); err != nil {
		return nil, fmt.Errorf("simpleweb: %w", err)
	}
	sockets, err := loopback.Listen("tcp", addr, net.Listen, net.Listener.Addr)
	if err != nil {
		return nil, fmt.Errorf("simpleweb: %w", err)
	}
	l := &Listener{
		addr: sockets[0].Addr(), accept: accept, opts: opts,
		pending: newHandshakes(opts), refusals: warner{log: opts.Logger},
	}
	// Naming the buffers stops gorilla from keeping net/http's larger ones.
	l.upgrader = websocket.Upgrader{
		HandshakeTimeout: opts.HandshakeTimeout,
		ReadBufferSize:   stream.ReadBufferSize,
		WriteBufferSize:  stream.MaxBatch,
		WriteBufferPool:  &writeBuffers,
		CheckOrigin:      l.admits,
	}
	l.server = http.Server{
		Handler:        http.HandlerFunc(l.upgrade),
		ReadTimeout:    opts.HandshakeTimeout,
		WriteTimeout:   opts.HandshakeTimeout,
		MaxHeaderBytes: maxRequestHead,
		ConnState:      l.countHandshakes,
		ErrorLog:       log.New(&warner{log: opts.Logger}, "", 0),
	}
	l.server.SetKeepAlivesEnabled(false)
	for _, socket := range sockets {
		socket = gate{stream.Patient(socket, opts.Logger), l.pending}
		if opts.TLS != nil {
			socket = tls.NewListener(socket, withoutHTTP2(opts.TLS))
		}
		l.running.Go(func() { _ = l.server.Serve(socket) }) // on a patient listener, only Close ends it
	}
	return l, nil
}

// withoutHTTP2 lets a web server's config be reused: only HTTP/1.1 can upgrade.
func withoutHTTP2(config *tls.Config) *tls.Config {
	config = config.Clone()
	config.NextProtos = slices.DeleteFunc(slices.Clone(config.NextProtos), func(p string) bool { return p == "h2" })
	return config
}

// Addr returns the address being listened on; for localhost, the IPv4 one.
func (l *Listener) Addr() net.Addr { return l.addr }

// Close stops listening, closes every connection and waits until each handler's
// Closed has returned, so neither a handler nor accept may call it. Peers get
// two seconds to take what was sent. Calling it again is harmless.
func (l *Listener) Close() error {
	err := l.server.Close()
	l.conns.Close()
	l.running.Wait()
	return err
}

func (l *Listener) countHandshakes(socket net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		l.running.Add(1)
	case http.StateHijacked, http.StateClosed:
		l.pending.end(socket)
		l.running.Done()
	}
}

// admits logs a refusal, because a browser tells its page nothing of the cause.
func (l *Listener) admits(r *http.Request) bool {
	allowed := l.opts.allows(r)
	if !allowed {
		l.refusals.warn("simpleweb: refused a web page; to allow its origin, pass it to gasmirror serve --origin or add it to simpleweb.Options.Origins",
			"origin", fmt.Sprintf("%.200s", r.Header.Get("Origin")), "remote", r.RemoteAddr)
	}
	return allowed
}

// upgrade hands the connection to a new goroutine and returns, which frees
// net/http's goroutine, with its grown stack and its buffers.
func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	l.running.Add(1)
	defer l.running.Done()
	// On an error, Upgrade has told the client why.
	if ws, err := l.upgrader.Upgrade(w, r, nil); err == nil {
		l.conns.Serve(newConn(ws, serverFraming{framing{ws}}, l.opts), l.accept)
	}
}
