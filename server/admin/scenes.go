package admin

import (
	"cmp"
	"net/http"

	"github.com/gasmirror/gasmirror/server"
)

// setScene changes the room's main scene, or loads or unloads an additive one.
func setScene(w http.ResponseWriter, r *http.Request, room *server.Room) error {
	var change, load, unload string
	if err := (fields{"change": &change, "load": &load, "unload": &unload}).read(w, r); err != nil {
		return err
	}
	name := cmp.Or(change, load, unload)
	if name == "" || name != change+load+unload {
		return failf(http.StatusBadRequest, `give one of "change", "load" and "unload", with a scene's name`)
	}
	do := room.ChangeScene
	switch name {
	case load:
		do = room.LoadScene
	case unload:
		do = room.UnloadScene
	}
	return command(w, r, room, func() error { return unprocessable(do(name)) })
}

// move sends a client to another room.
func move(w http.ResponseWriter, r *http.Request, room *server.Room) error {
	var whom subject
	var to string
	if err := whom.read(w, r, fields{"to": &to}); err != nil {
		return err
	}
	return command(w, r, room, func() error {
		p, err := whom.findClient(room)
		if err != nil {
			return err
		}
		return unprocessable(p.MoveTo(to))
	})
}

// command runs work on the room's goroutine, and answers with no body.
func command(w http.ResponseWriter, r *http.Request, room *server.Room, work func() error) error {
	err := ask(r.Context(), room, work)
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func unprocessable(err error) error {
	if err == nil {
		return nil
	}
	return statusError{error: err, code: http.StatusUnprocessableEntity}
}
