package admin_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func TestRoomsAreCreatedListedAndClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPort(t, server.Config{Limits: server.Limits{Rooms: 3}}, admin.Options{})
		p.expect("GET /api/rooms", "", http.StatusOK, `{"rooms":[]}`)
		p.expect("POST /api/rooms", "", http.StatusCreated, `"name":"room-`)
		p.expect("POST /api/rooms", `{"name":"lobby","idle":"forever"}`, http.StatusCreated, `"taken":0,"current":true`)
		p.expect("POST /api/rooms", `{"name":"lobby"}`, http.StatusConflict, "already open")
		p.expect("POST /api/rooms", `{"name":"brief","idle":"10s"}`, http.StatusCreated, "brief")
		p.expect("POST /api/rooms", "{}", http.StatusServiceUnavailable, "full")
		p.expect("GET /api/rooms/loby", "", http.StatusNotFound, "no room 'loby'; nearest: 'lobby'")

		for _, left := range []int{2, 1, 1} {
			time.Sleep(90 * time.Second)
			assert.Equal(t, left, strings.Count(call(p.handler, "GET /api/rooms", "").Body.String(), `"name"`))
		}
		p.expect("DELETE /api/rooms/lobby", "", http.StatusNoContent, "")
		p.expect("DELETE /api/rooms/lobby", "", http.StatusNotFound, "no room")
	})
}

func TestFaultyBodies(t *testing.T) {
	p := newPort(t, server.Config{}, admin.Options{})
	for body, want := range map[string]string{
		`{"names":"a"}`:   "no field 'names'; nearest: 'name'",
		`{"name":7}`:      "field 'name': unexpected number",
		`{"name":"a\nb"}`: "no control characters",
		`{"name":".."}`:   "cannot be named",
		`{"idle":"0s"}`:   "above zero",
		`{"idle":"soon"}`: "'forever'",
		`[]`:              "must be a JSON object",
		`{} {}`:           "must be a JSON object",
		`name=a`:          "must be a JSON object",
	} {
		p.expect("POST /api/rooms", body, http.StatusBadRequest, want)
	}
	p.expect("POST /api/rooms", strings.Repeat(" ", 1<<20), http.StatusRequestEntityTooLarge, "16384 bytes")
	assert.Empty(t, p.Rooms())
}

func TestReload(t *testing.T) {
	newPort(t, server.Config{}, admin.Options{}).expect("POST /api/reload", "", http.StatusNotImplemented, "no game files")

	var p *port
	fault := errors.New("game.yaml:3: no such unit")
	p = newPort(t, server.Config{}, admin.Options{Reload: func() error {
		if fault != nil {
			return fault
		}
		game := *p.Game()
		game.Seats = 77
		return p.Reload(&game)
	}})
	p.expect("POST /api/rooms", "", http.StatusCreated, "")
	p.expect("POST /api/reload", "", http.StatusUnprocessableEntity, fault.Error())
	p.expect("GET /api/rooms", "", http.StatusOK, `"current":true`)
	fault = nil
	p.expect("POST /api/reload", "", http.StatusNoContent, "")
	p.expect("GET /api/rooms", "", http.StatusOK, `"current":false`)
	p.expect("POST /api/rooms", "", http.StatusCreated, `"seats":77`)
}

// FuzzRoomNames checks that whatever a room may be named, its Location leads to it.
func FuzzRoomNames(f *testing.F) {
	for _, name := range []string{"a/b", "a/kick", "/", "//", ".", "..", "../x", "...", "100%", "%2F", "a b?c#d", "{room}", "a:b", "зал"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		synctest.Test(t, func(t *testing.T) {
			p := newPort(t, server.Config{}, admin.Options{})
			body, err := json.Marshal(map[string]string{"name": name})
			require.NoError(t, err)
			created := call(p.handler, "POST /api/rooms", string(body))
			if created.Code != http.StatusCreated {
				require.Contains(t, []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge}, created.Code)
				return
			}
			place, err := (&url.URL{Path: "/api/rooms"}).Parse(created.Header().Get("Location"))
			require.NoError(t, err)
			p.expect("GET "+place.RequestURI(), "", http.StatusOK, `"entities"`)
			p.expect("DELETE "+place.RequestURI(), "", http.StatusNoContent, "")
		})
	})
}

func FuzzEffectBodies(f *testing.F) {
	f.Add(`{"entity":1,"effect":"Burn","source":1,"level":2,"values":{"a":1.5}}`)
	f.Add(`{"player":"a","effect":null}`)
	f.Fuzz(func(t *testing.T, body string) {
		synctest.Test(t, func(t *testing.T) {
			p := newPort(t, server.Config{}, admin.Options{})
			p.expect("POST /api/rooms", `{"name":"a"}`, http.StatusCreated, "")
			time.Sleep(100 * time.Millisecond)
			assert.Less(t, call(p.handler, "POST /api/rooms/a/effects", body).Code, http.StatusInternalServerError)
			p.expect("GET /api/rooms/a", "", http.StatusOK, `"entities"`)
		})
	})
}
