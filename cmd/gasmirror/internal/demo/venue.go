package demo

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

const anyLoopbackPort = "127.0.0.1:0"

// venue is the server with its one room, and the inspector.
type venue struct {
	server *server.Server
	room   *server.Room
	socket *simpleweb.Listener
	web    http.Server

	url, inspector string
	log            souvenir
}

func openVenue(game *ruleset.Game, logDir string) (_ *venue, err error) {
	v, config := &venue{}, server.Config{Game: game, Logger: slog.New(slog.DiscardHandler)}
	if v.log.dir, v.log.err = logFolder(logDir); v.log.err == nil {
		logged := config
		if logged.Log.Dir = v.log.dir; logDir == "" {
			logged.Log.MaxBytes = cacheBytes
		}
		v.server, v.log.err = server.New(logged)
	}
	// The show goes on without a log.
	if v.log.err != nil {
		if v.server, err = server.New(config); err != nil {
			return nil, err
		}
	}
	if err := v.open(); err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *venue) open() (err error) {
	if v.room, err = v.server.OpenRoom("demo"); err != nil {
		return err
	}
	if v.socket, err = simpleweb.Listen(anyLoopbackPort, v.server.Accept, simpleweb.Options{}); err != nil {
		return err
	}
	port, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return err
	}
	v.url, v.inspector = "ws://"+v.socket.Addr().String(), "http://"+port.Addr().String()+"/"
	v.web = http.Server{Handler: admin.Handler(v.server, admin.Options{}), ReadTimeout: 10 * time.Second}
	go func() { _ = v.web.Serve(port) }() // until close
	return nil
}

func (v *venue) close() {
	v.server.Close()
	if v.socket != nil {
		v.socket.Close()
	}
	// An open page is told that the room has ended.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if v.web.Shutdown(ctx) != nil {
		v.web.Close()
	}
}
