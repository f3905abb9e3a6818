package cli

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// HTTPListener serves the admin port of a command.
type HTTPListener struct {
	net.Listener
	server *http.Server
}

// ListenHTTP serves handler on address until Close.
func ListenHTTP(address string, handler http.Handler, log *slog.Logger) (*HTTPListener, error) {
	socket, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the admin port has failed", "error", err)
		}
	}()
	return &HTTPListener{Listener: socket, server: server}, nil
}

// Close gives an open inspector a moment to be told that its room has ended.
func (l *HTTPListener) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if l.server.Shutdown(ctx) != nil {
		return l.server.Close()
	}
	return nil
}
