package demo

import (
	"log/slog"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

const anyLoopbackPort = "127.0.0.1:0"

var quiet = slog.New(slog.DiscardHandler)

// venue is the server with its one room, and the inspector.
type venue struct {
	server *server.Server
	room   *server.Room
	socket *simpleweb.Listener
	web    *cli.HTTPListener

	url, inspector string
	log            souvenir
}

func openVenue(game *ruleset.Game, logDir string) (_ *venue, err error) {
	v, config := &venue{}, server.Config{Game: game, Logger: quiet}
	if v.log.dir, v.log.err = logFolder(logDir); v.log.err == nil {
		logged := config
		logged.Log.Dir = v.log.dir
		if logDir == "" {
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
	if v.web, err = cli.ListenHTTP(anyLoopbackPort, admin.Handler(v.server, admin.Options{}), quiet); err != nil {
		return err
	}
	v.url, v.inspector = "ws://"+v.socket.Addr().String(), "http://"+v.web.Addr().String()+"/"
	return nil
}

func (v *venue) close() {
	v.server.Close()
	if v.socket != nil {
		v.socket.Close()
	}
	if v.web != nil {
		v.web.Close()
	}
}
