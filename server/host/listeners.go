package host

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"
)

type listener interface {
	Addr() net.Addr
	io.Closer
}

// listenOn opens the listeners for a flag's address, and returns those that it has opened even on an error.
// The host localhost is both loopback addresses, since a client may resolve that name to either.
func listenOn(address string, listen func(string) (listener, error)) ([]listener, error) {
	host, port, _ := net.SplitHostPort(address)
	if host == "localhost" {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	first, err := listen(address)
	if err != nil {
		return nil, err
	}
	if host != "localhost" || !hasIPv6Loopback() {
		return []listener{first}, nil
	}
	_, port, _ = net.SplitHostPort(first.Addr().String())
	second, err := listen(net.JoinHostPort("::1", port))
	if err != nil {
		return []listener{first}, err
	}
	return []listener{first, second}, nil
}

func hasIPv6Loopback() bool {
	probe, err := net.Listen("tcp", "[::1]:0")
	if err == nil {
		probe.Close()
	}
	return err == nil
}

type httpListener struct {
	socket net.Listener
	server http.Server
	served chan error
}

func listenHTTP(address string, handler http.Handler, log *slog.Logger) (listener, error) {
	socket, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	l := &httpListener{
		socket: socket, served: make(chan error, 1),
		server: http.Server{
			Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second,
			ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		},
	}
	go func() { l.served <- l.server.Serve(socket) }()
	return l, nil
}

func (l *httpListener) Addr() net.Addr { return l.socket.Addr() }

func (l *httpListener) Close() error {
	// An open inspector is first told that its room has ended.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err := l.server.Shutdown(ctx)
	if err != nil {
		err = l.server.Close()
	}
	if served := <-l.served; !errors.Is(served, http.ErrServerClosed) {
		return served
	}
	return err
}
