package simpleweb

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/gasmirror/gasmirror/mirrorproto"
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
	running  sync.WaitGroup // the accept loop, handshakes and connections
	serveErr error          // read only after running is done

	mu     sync.Mutex
	closed bool
	conns  map[*conn]struct{}
}

// Listen serves clients on the TCP address addr, under any URL path, and calls
// accept for each. It refuses a browser whose page comes from another origin.
func Listen(addr string, accept mirrorproto.Accept, opts Options) (*Listener, error) {
	opts = opts.withDefaults()
	if err := opts.check(); err != nil {
		return nil, fmt.Errorf("simpleweb: %w", err)
	}
	socket, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("simpleweb: %w", err)
	}
	l := &Listener{addr: socket.Addr(), accept: accept, opts: opts, conns: map[*conn]struct{}{}}
	// Naming the buffers stops gorilla from keeping net/http's larger ones.
	l.upgrader = websocket.Upgrader{
		HandshakeTimeout: opts.HandshakeTimeout,
		ReadBufferSize:   readBufferSize,
		WriteBufferSize:  maxBatch,
		WriteBufferPool:  &writeBuffers,
	}
	l.server = http.Server{
		Handler:        http.HandlerFunc(l.upgrade),
		ReadTimeout:    opts.HandshakeTimeout,
		WriteTimeout:   opts.HandshakeTimeout,
		MaxHeaderBytes: maxRequestHead,
		ConnState:      l.countHandshakes,
	}
	l.server.SetKeepAlivesEnabled(false)
	l.running.Go(func() {
		if err := l.server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			l.serveErr = fmt.Errorf("simpleweb: %w", err)
		}
	})
	return l, nil
}

// Addr returns the address being listened on.
func (l *Listener) Addr() net.Addr { return l.addr }

// Close stops listening, closes every connection and waits until each handler's
// Closed has returned, so neither a handler nor accept may call it. Peers get
// two seconds to take what was sent. Calling it again is harmless.
func (l *Listener) Close() error {
	err := l.server.Close()
	l.mu.Lock()
	l.closed = true
	for c := range l.conns {
		c.Close()
	}
	l.mu.Unlock()
	l.running.Wait()
	return errors.Join(err, l.serveErr)
}

func (l *Listener) countHandshakes(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		l.running.Add(1)
	case http.StateHijacked, http.StateClosed:
		l.running.Done()
	}
}

// upgrade hands the connection to a new goroutine and returns, which frees
// net/http's goroutine, with its grown stack and its buffers.
func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	l.running.Add(1)
	defer l.running.Done()
	ws, err := l.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has told the client why
	}
	c := newConn(ws, l.opts)
	if !l.add(c) {
		_ = ws.Close()
		return
	}
	l.running.Go(func() {
		defer l.remove(c)
		c.run(l.accept(c))
	})
}

func (l *Listener) add(c *conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.conns[c] = struct{}{}
	}
	return !l.closed
}

func (l *Listener) remove(c *conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.conns, c)
}
