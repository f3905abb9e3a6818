package admin

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/server"
)

const (
	// patience is how long a request waits for a room.
	patience    = 5 * time.Second
	defaultIdle = "2m"
)

type api struct {
	server     *server.Server
	reloadGame func() error
	reloading  sync.Mutex    // or else an older reading of the files could land last
	watchers   chan struct{} // holds one for each of the inspector's streams
}

type roomSummary struct {
	Name    string `json:"name"`
	Game    string `json:"game"`
	Seats   int    `json:"seats"`
	Taken   int    `json:"taken"`
	Current bool   `json:"current"`
	Stalled bool   `json:"stalled"`
}

func (a *api) summarize(room *server.Room, stalled []string) roomSummary {
	game := room.Game()
	return roomSummary{
		Name: room.Name(), Game: game.Name, Seats: game.Seats, Taken: room.Taken(),
		Current: room.Current(), Stalled: slices.Contains(stalled, room.Name()),
	}
}

func (a *api) list(w http.ResponseWriter, _ *http.Request) {
	rooms, stalled := []roomSummary{}, a.server.Status().Stalled
	for _, room := range a.server.Rooms() {
		rooms = append(rooms, a.summarize(room, stalled))
	}
	writeJSON(w, http.StatusOK, map[string]any{"rooms": rooms})
}

func (a *api) create(w http.ResponseWriter, r *http.Request) error {
	name, idleText := "", defaultIdle
	if err := (fields{"name": &name, "idle": &idleText}).read(w, r); err != nil {
		return err
	}
	idle, _ := time.ParseDuration(idleText) // 0 if it is none
	if idle <= 0 && idleText != "forever" {
		return failf(http.StatusBadRequest, `field "idle": %q is neither a time above zero, such as "90s", nor "forever"`, idleText)
	}
	room, err := a.server.ReserveRoom(name, idle)
	switch {
	case errors.Is(err, server.ErrRoomOpen):
		return statusError{error: err, code: http.StatusConflict}
	case errors.Is(err, server.ErrDraining), errors.Is(err, server.ErrFull):
		return statusError{error: err, code: http.StatusServiceUnavailable}
	case err != nil:
		return statusError{error: err, code: http.StatusBadRequest}
	}
	w.Header().Set("Location", "rooms/"+url.PathEscape(room.Name())) // relative, so that a proxy may add a prefix
	writeJSON(w, http.StatusCreated, a.summarize(room, nil))
	return nil
}

func (a *api) show(w http.ResponseWriter, r *http.Request, room *server.Room) error {
	var details struct {
		roomSummary
		Tick     gas.Tick        `json:"tick"`
		Scene    string          `json:"scene,omitempty"`
		Additive []string        `json:"additive,omitempty"`
		Match    *matchSummary   `json:"match,omitempty"`
		Entities []entitySummary `json:"entities"`
		Clients  []clientSummary `json:"clients,omitempty"`
	}
	err := ask(r.Context(), room, func() error {
		details.roomSummary = a.summarize(room, nil)
		details.Tick = room.World().Tick()
		details.Scene, details.Additive = room.Scene(), room.AdditiveScenes()
		details.Entities, details.Clients = entitiesOf(room), clientsOf(room)
		details.Match = matchOf(room)
		return nil
	})
	if err == nil {
		writeJSON(w, http.StatusOK, details)
	}
	return err
}

func closeRoom(w http.ResponseWriter, _ *http.Request, room *server.Room) error {
	room.Logger().Info("the admin API closes the room")
	room.End()
	select {
	case <-room.Done():
		w.WriteHeader(http.StatusNoContent)
	case <-time.After(patience):
		w.WriteHeader(http.StatusAccepted)
	}
	return nil
}

func (a *api) reload(w http.ResponseWriter, _ *http.Request) error {
	if a.reloadGame == nil {
		return failf(http.StatusNotImplemented, "this server has no game files to reload")
	}
	a.reloading.Lock()
	defer a.reloading.Unlock()
	if err := a.reloadGame(); err != nil {
		return unprocessable(err)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// inRoom finds the room that the path names.
func (a *api) inRoom(handle func(http.ResponseWriter, *http.Request, *server.Room) error) fallible {
	return func(w http.ResponseWriter, r *http.Request) error {
		name, rooms := r.PathValue("room"), a.server.Rooms()
		if room := named(rooms, name); room != nil {
			return handle(w, r, room)
		}
		var names []string
		for _, room := range rooms {
			names = append(names, room.Name())
		}
		return failf(http.StatusNotFound, "there is no room %q%s", name, suggest.Nearest(name, names))
	}
}

// named searches backward, since a room that is about to end may share its name with a newer one.
func named(rooms []*server.Room, name string) *server.Room {
	for _, room := range slices.Backward(rooms) {
		if room.Name() == name {
			return room
		}
	}
	return nil
}

// ask runs task on the room's goroutine. If it gives up, the task never runs, so the caller may safely try again.
func ask(ctx context.Context, room *server.Room, task func() error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// Whichever comes first, the room or the end of the wait, decides the outcome. The other waits for it.
	var outcome sync.Once
	ran := make(chan struct{})
	err := failf(http.StatusNotFound, "room %q has ended", room.Name())
	room.Do(func(*server.Room) {
		outcome.Do(func() { err = task() })
		close(ran)
	})
	select {
	case <-ran:
	case <-room.Done():
	case <-ctx.Done():
		outcome.Do(func() {
			err = failf(http.StatusGatewayTimeout, "room %q did not answer in %s, and nothing was done", room.Name(), patience)
		})
	}
	return err
}
